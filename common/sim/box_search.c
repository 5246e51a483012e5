#include "sim/box_search.h"

void box_search_keep(KeptPiece *kept, Placement placement, const Movement *movement) {
    __builtin_memset(kept, 0, offsetof(KeptPiece, boxes));
    kept->placement = placement;
    uint32_t rest = placement.piece->variants[placement.variant];
    for (unsigned i = 0; rest && i < PIECE_MAX_VARIANT_BOXES; i++, rest &= rest - 1) {
        uint8_t index = (uint8_t)__builtin_ctz(rest);
        LevelBox box = box_cover(placement_box(&placement, index));
        int32_t y_px = box.y_px - placement_bottom_px(&placement);
        kept->boxes[i] = (KeptBox){.left = SIM_PX(box.x_px) - movement->width,
                                   .right = SIM_PX(box.x_px + box.width_px),
                                   .bottom = SIM_PX(y_px) - movement->height,
                                   .top = SIM_PX(y_px + box.height_px),
                                   .index = index,
                                   .kind = (uint8_t)box.kind,
                                   .heading = (uint8_t)box.heading,
                                   .solid = !box_is_ledge(box.kind)};
        uint16_t bit = (uint16_t)(1U << i);
        kept->floors |= box_is_floor(box.kind) ? bit : 0;
        kept->ledges |= box_is_ledge(box.kind) ? bit : 0;
        kept->changing |= box.kind == BOX_MOVING || box.kind == BOX_CRUMBLING ? bit : 0;
        kept->from_band[(uint32_t)(y_px + box.height_px - 1) / PIECE_BAND_PX] |= bit;
        kept->to_band[(uint32_t)y_px / PIECE_BAND_PX] |= bit;
    }
    for (unsigned band = 1; band < PIECE_BANDS; band++) {
        kept->to_band[band] |= kept->to_band[band - 1];
        kept->from_band[PIECE_BANDS - 1 - band] |= kept->from_band[PIECE_BANDS - band];
    }
}
