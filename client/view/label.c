#include "view/label.h"

size_t label_length_of(const char *text) {
    size_t length = 0;
    while (text[length] != '\0') {
        length++;
    }
    return length;
}

size_t label_character_start(const char *text, size_t offset) {
    while (offset > 0 && ((uint8_t)text[offset] & 0xC0U) == 0x80U) {
        offset--;
    }
    return offset;
}

void label_add_part(Label *label, const char *text, size_t size) {
    size_t taken = 0;
    while (taken < size && label->size + taken < LABEL_SIZE - 1 && text[taken] != '\0') {
        label->text[label->size + taken] = text[taken];
        taken++;
    }
    label->size += label_character_start(text, taken);
    label->text[label->size] = '\0';
}

void label_add(Label *label, const char *text) {
    label_add_part(label, text, LABEL_SIZE);
}

void label_add_number(Label *label, int64_t value, unsigned decimals) {
    char text[32] = {0};
    size_t start = sizeof text - 1;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    for (unsigned place = 0; rest > 0 || place <= decimals; place++, rest /= 10) {
        if (place == decimals && place > 0) {
            text[--start] = '.';
        }
        text[--start] = (char)('0' + rest % 10);
    }
    if (value < 0) {
        text[--start] = '-';
    }
    label_add(label, text + start);
}

void label_add_hex(Label *label, uint64_t value) {
    char text[17] = {0};
    for (size_t place = 16; place-- > 0; value >>= 4) {
        text[place] = "0123456789abcdef"[value & 15];
    }
    label_add(label, text);
}
