/* A level's canonical bytes, which replays carry and a level's hash is taken of. Freestanding. */
#pragma once

#include "base/bytes.h"
#include "sim/level.h"

void level_codec_write(ByteWriter *writer, const LevelPlan *plan);

/* Reads all but the boxes, so that the caller can find room for `box_count` of them. */
LevelPlan level_codec_read_head(ByteReader *reader);
void level_codec_read_boxes(ByteReader *reader, LevelPlan *plan, LevelBox *boxes);
