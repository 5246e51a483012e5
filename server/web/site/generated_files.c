#include "web/site/generated_files.h"

#include "bot/bot.h"
#include "preview/preview.h"

#include <glib.h>

enum {
    MAX_PREVIEW_BYTES = 4 << 20,
    BOT_SEED = 1,
    BOT_SKILL = 8,
    BOT_TICKS = 40 * SIM_TICKS_PER_SECOND
};

typedef struct {
    Blob *content; /* of the run, which is all that its picture depends on */
    Blob *png;
} KeptPreview;

struct GeneratedFiles {
    GMutex lock;     /* of the previews. It is not held while one is drawn */
    GQueue previews; /* oldest first */
    size_t preview_bytes;
    Blob *bot_run; /* set once */
};

static size_t size_of(const KeptPreview *kept) {
    return kept->content->size + kept->png->size;
}

static void free_preview(void *data) {
    KeptPreview *kept = data;
    blob_unref(kept->content);
    blob_unref(kept->png);
    g_free(kept);
}

GeneratedFiles *generated_files_new(void) {
    GeneratedFiles *files = g_new0(GeneratedFiles, 1);
    g_mutex_init(&files->lock);
    return files;
}

void generated_files_free(GeneratedFiles *files) {
    g_queue_clear_full(&files->previews, free_preview);
    blob_unref(files->bot_run);
    g_mutex_clear(&files->lock);
    g_free(files);
}

static Blob *find_preview(GeneratedFiles *files, const Run *run) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&files->lock);
    for (const GList *link = files->previews.tail; link; link = link->prev) {
        const KeptPreview *kept = link->data;
        if (blob_equal(kept->content, run->bytes)) {
            return blob_ref(kept->png);
        }
    }
    return NULL;
}

static void keep_preview(GeneratedFiles *files, KeptPreview kept) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&files->lock);
    g_queue_push_tail(&files->previews, g_memdup2(&kept, sizeof kept));
    files->preview_bytes += size_of(&kept);
    while (files->preview_bytes > MAX_PREVIEW_BYTES) {
        KeptPreview *oldest = g_queue_pop_head(&files->previews);
        files->preview_bytes -= size_of(oldest);
        free_preview(oldest);
    }
}

Blob *generated_files_preview(GeneratedFiles *files, Run *run) {
    Blob *png = find_preview(files, run);
    if (!png) {
        png = preview_draw(run);
        keep_preview(files, (KeptPreview){blob_ref(run->bytes), blob_ref(png)});
    }
    return png;
}

Blob *generated_files_bot_run(GeneratedFiles *files) {
    if (g_once_init_enter(&files->bot_run)) {
        AUTO(Course) course = course_new_climb(MODE_ASCENT, BOT_SEED);
        AUTO(Run) run = bot_play(course, (BotStyle){BOT_SKILL, .max_ticks = BOT_TICKS});
        g_once_init_leave(&files->bot_run, blob_ref(run->bytes));
    }
    return blob_ref(files->bot_run);
}
