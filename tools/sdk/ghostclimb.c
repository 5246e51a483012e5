#include "ghostclimb.h"

size_t sim_state_size(void) {
    return sizeof(SimState);
}
