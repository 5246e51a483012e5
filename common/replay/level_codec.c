#include "replay/level_codec.h"

static void write_px(ByteWriter *writer, int32_t px) {
    bytes_write_varint(writer, (uint32_t)px);
}

static int32_t read_px(ByteReader *reader) {
    return (int32_t)bytes_read_varint(reader, LEVEL_MAX_SIDE_PX);
}

void level_codec_write(ByteWriter *writer, const LevelPlan *plan) {
    bytes_write_varint(writer, plan->movement);
    bytes_write_varint(writer, plan->pit);
    write_px(writer, plan->width_px);
    write_px(writer, plan->height_px);
    write_px(writer, plan->start_x_px);
    write_px(writer, plan->start_y_px);
    bytes_write_varint(writer, plan->box_count);
    for (const LevelBox *box = plan->boxes; box < plan->boxes + plan->box_count; box++) {
        bytes_write_varint(writer, box->kind);
        write_px(writer, box->x_px);
        write_px(writer, box->y_px);
        write_px(writer, box->width_px);
        write_px(writer, box->height_px);
        if (box_has_heading(box->kind)) {
            bytes_write_varint(writer, box->heading);
        }
        if (box->kind == BOX_MOVING) {
            write_px(writer, box->travel_px);
        }
    }
}

LevelPlan level_codec_read_head(ByteReader *reader) {
    enum {
        MIN_BOX_SIZE = 5
    };
    LevelPlan plan = {0};
    plan.movement = (MovementKind)bytes_read_varint(reader, MOVEMENT_COUNT - 1);
    plan.pit = (PitRule)bytes_read_varint(reader, PIT_COUNT - 1);
    plan.width_px = read_px(reader);
    plan.height_px = read_px(reader);
    plan.start_x_px = read_px(reader);
    plan.start_y_px = read_px(reader);
    plan.box_count = (uint32_t)bytes_read_varint(reader, bytes_left(reader) / MIN_BOX_SIZE);
    return plan;
}

void level_codec_read_boxes(ByteReader *reader, LevelPlan *plan, LevelBox *boxes) {
    plan->boxes = boxes;
    for (uint32_t i = 0; i < plan->box_count; i++) {
        boxes[i].kind = (BoxKind)bytes_read_varint(reader, BOX_KIND_COUNT - 1);
        boxes[i].x_px = read_px(reader);
        boxes[i].y_px = read_px(reader);
        boxes[i].width_px = read_px(reader);
        boxes[i].height_px = read_px(reader);
        boxes[i].heading = box_has_heading(boxes[i].kind)
                               ? (Heading)bytes_read_varint(reader, HEADING_COUNT - 1)
                               : 0;
        boxes[i].travel_px = boxes[i].kind == BOX_MOVING ? read_px(reader) : 0;
    }
}
