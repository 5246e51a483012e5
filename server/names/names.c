#include "names/names.h"

#include "base/bytes.h"
#include "base/macros.h"

#include <assert.h>
#include <glib.h>
#include <string.h>
#include <unicode/uchar.h>
#include <unicode/uspoof.h>

enum {
    MAX_STACKED_MARKS = 4, /* enough for any script, and too few to draw over the row above */
    BRAILLE_BLANK = 0x2800,
    NULL_NOTEHEAD = 0x1D159
};

static bool is_unfit(UChar32 c) {
    uint32_t unfit = U_GC_C_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK;
    return (U_GET_GC_MASK(c) & unfit) ||
           u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) || c == BRAILLE_BLANK ||
           c == NULL_NOTEHEAD;
}

static bool check_characters(const char *name, Error **error) {
    bool legible = false;
    unsigned marks = 0;
    UChar32 previous = ' ';
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        UChar32 c = (UChar32)g_utf8_get_char(at);
        if (is_unfit(c)) {
            return error_set(error, ERROR_REFUSED,
                             "a name cannot hold control, invisible or unassigned characters "
                             "such as U+%04X",
                             (unsigned)c);
        }
        marks = (U_GET_GC_MASK(c) & (U_GC_MN_MASK | U_GC_ME_MASK)) ? marks + 1 : 0;
        if (marks > MAX_STACKED_MARKS || (marks > 0 && (previous == ' ' || previous == c))) {
            return error_set(error, ERROR_REFUSED, "a name cannot hold loose or piled-up accents");
        }
        legible |= (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_N_MASK | U_GC_SO_MASK)) != 0;
        previous = c;
    }
    return legible || error_set(error, ERROR_REFUSED, "a name needs a letter, a digit or a symbol");
}

/* Every kind of space becomes one plain space between words. */
static char *tidy_spaces(const char *text) {
    GString *tidy = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_type(c) != G_UNICODE_SPACE_SEPARATOR) {
            g_string_append_unichar(tidy, c);
        } else if (tidy->len > 0 && tidy->str[tidy->len - 1] != ' ') {
            g_string_append_c(tidy, ' ');
        }
    }
    if (g_str_has_suffix(tidy->str, " ")) {
        g_string_truncate(tidy, tidy->len - 1);
    }
    return g_string_free(tidy, false);
}

bool names_check(const char *text, char name[NAME_SIZE], Error **error) {
    if (!g_utf8_validate(text, -1, NULL)) {
        return error_set(error, ERROR_REFUSED, "a name must be UTF-8 text");
    }
    AUTO_FREE char *tidy = tidy_spaces(text);
    AUTO_FREE char *composed = g_utf8_normalize(tidy, -1, G_NORMALIZE_NFC);
    if (g_utf8_strlen(composed, -1) > NAME_MAX_CHARACTERS) {
        return error_set(error, ERROR_REFUSED, "a name has at most %d characters",
                         NAME_MAX_CHARACTERS);
    }
    if (!check_characters(composed, error)) {
        return false;
    }
    g_strlcpy(name, composed, NAME_SIZE);
    return true;
}

static char *skeleton_of(const USpoofChecker *checker, const char *text) {
    for (int32_t size = NAME_SIZE;;) {
        AUTO_FREE char *skeleton = g_malloc((size_t)size);
        UErrorCode status = U_ZERO_ERROR;
        int32_t length = uspoof_getSkeletonUTF8(checker, 0, text, -1, skeleton, size, &status);
        if (length < size) {
            assert(U_SUCCESS(status));
            return TAKE(skeleton);
        }
        size = length + 1;
    }
}

/* With its letters taken apart, and then made small. */
static char *small_form_of(const char *text) {
    if (g_str_is_ascii(text)) {
        return g_ascii_strdown(text, -1);
    }
    AUTO_FREE char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_NFKD);
    return g_utf8_casefold(plain, -1);
}

/* A skeleton has capitals, as 0 becomes O, and their small letters have skeletons, as m becomes rn.
 * Capital I looks like l, so with case set aside i does too. */
static char *form_of(const USpoofChecker *checker, const char *text) {
    AUTO_FREE char *skeleton = skeleton_of(checker, text);
    AUTO_FREE char *small = small_form_of(skeleton);
    return g_strdelimit(skeleton_of(checker, small), "i", 'l');
}

NameForms names_forms(const char *name) {
    UErrorCode status = U_ZERO_ERROR;
    USpoofChecker *checker = uspoof_open(&status);
    assert(U_SUCCESS(status));
    AUTO_FREE char *valid = g_utf8_make_valid(name, -1);
    AUTO_FREE char *tidy = tidy_spaces(valid);
    AUTO_FREE char *small = small_form_of(tidy);
    NameForms forms = {form_of(checker, small), form_of(checker, tidy)};
    uspoof_close(checker);
    return forms;
}

void names_clear_forms(NameForms *forms) {
    RELEASE(forms->folded, g_free);
    RELEASE(forms->drawn, g_free);
}

char *names_forms_version(void) {
    UVersionInfo icu;
    u_getVersion(icu);
    return g_strdup_printf("ICU %u.%u, GLib %u.%u", icu[0], icu[1], glib_major_version,
                           glib_minor_version);
}

char *names_search_form(const char *name) {
    if (g_str_is_ascii(name)) {
        return g_ascii_strdown(name, -1);
    }
    AUTO_FREE char *valid = g_utf8_make_valid(name, -1);
    AUTO_FREE char *small = g_utf8_casefold(valid, -1);
    AUTO_FREE char *parted = g_utf8_normalize(small, -1, G_NORMALIZE_NFKD);
    GString *form = g_string_new(NULL);
    for (const char *at = parted; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (!g_unichar_ismark(c) || !u_hasBinaryProperty((UChar32)c, UCHAR_DIACRITIC)) {
            g_string_append_unichar(form, c);
        }
    }
    return g_string_free(form, false);
}

const char *names_next_word(const char *form) {
    bool in_word = true;
    for (const char *at = form; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (!in_word && g_unichar_isalpha(c)) {
            return at;
        }
        in_word = g_unichar_isalpha(c) || g_unichar_ismark(c);
    }
    return NULL;
}

bool names_match_search(const char *name, const char *text) {
    AUTO_FREE char *form = names_search_form(name);
    AUTO_FREE char *wanted = names_search_form(text);
    for (const char *word = form; word; word = names_next_word(word)) {
        if (g_str_has_prefix(word, wanted)) {
            return true;
        }
    }
    AUTO_FREE char *start =
        g_utf8_substring(name, 0, MIN(g_utf8_strlen(wanted, -1), g_utf8_strlen(name, -1)));
    AUTO_CLEAR(NameForms) forms = names_forms(start);
    AUTO_CLEAR(NameForms) wanted_forms = names_forms(text);
    return strcmp(forms.folded, wanted_forms.folded) == 0;
}

void names_add_number(const char *name, unsigned number, char numbered[NAME_SIZE]) {
    AUTO_FREE char *ending = g_strdup_printf(" %u", number);
    g_utf8_strncpy(numbered, name, NAME_MAX_CHARACTERS - strlen(ending));
    g_strlcat(g_strchomp(numbered), ending, NAME_SIZE);
}

/* Two digits keep a name short. A crowded server gets more, one for each second attempt. */
void names_make(const uint8_t *key, unsigned attempt, char name[NAME_SIZE]) {
    static const char *const traits[] = {
        "Agile",  "Airy",   "Alert",  "Amber",  "Bold",   "Brave", "Breezy", "Bright",
        "Brisk",  "Calm",   "Cheery", "Clever", "Cosmic", "Cosy",  "Daring", "Deft",
        "Eager",  "Fleet",  "Frosty", "Gentle", "Golden", "Happy", "Hardy",  "Jolly",
        "Keen",   "Kind",   "Lively", "Lofty",  "Lucky",  "Merry", "Mighty", "Misty",
        "Nimble", "Noble",  "Plucky", "Quick",  "Quiet",  "Rapid", "Silver", "Snowy",
        "Spry",   "Steady", "Sunny",  "Swift",  "Tidy",   "Witty", "Zesty",  "Zippy",
    };
    static const char *const animals[] = {
        "Badger", "Bear",   "Bison",  "Condor", "Crane",  "Deer",   "Eagle", "Falcon",
        "Ferret", "Finch",  "Fox",    "Frog",   "Gecko",  "Gibbon", "Goat",  "Hare",
        "Hawk",   "Heron",  "Ibex",   "Koala",  "Lark",   "Lemur",  "Llama", "Lynx",
        "Marmot", "Marten", "Moose",  "Newt",   "Ocelot", "Osprey", "Otter", "Owl",
        "Panda",  "Pika",   "Possum", "Puffin", "Puma",   "Quail",  "Raven", "Robin",
        "Seal",   "Stoat",  "Swan",   "Tapir",  "Tiger",  "Wolf",   "Wren",  "Yak",
    };
    ByteReader reader = bytes_reader(key, sizeof(uint64_t));
    uint64_t choice = bytes_read_uint(&reader, sizeof(uint64_t)) + attempt;
    const char *trait = traits[choice % COUNT_OF(traits)];
    choice /= COUNT_OF(traits);
    const char *animal = animals[choice % COUNT_OF(animals)];
    choice /= COUNT_OF(animals);
    unsigned least = 10;
    for (unsigned more = MIN(attempt / 2, 7); more > 0; more--) {
        least *= 10;
    }
    g_snprintf(name, NAME_SIZE, "%s%s%u", trait, animal, least + (unsigned)(choice % (9 * least)));
}
