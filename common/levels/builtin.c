#include "levels/builtin.h"

#include "base/macros.h"

extern const LevelPlan level_plan_steps, level_plan_coins, level_plan_cave, level_plan_keep,
    level_plan_tunnels, level_plan_orchard, level_plan_spire, level_plan_gauntlet;

/* From the easiest to the hardest. */
static const BuiltinLevel LEVELS[] = {
    {"steps", "Seven Steps", "Seven platforms to the goal. Double jumps skip some.",
     &level_plan_steps},
    {"coins", "Coin Run", "Take every coin on the way to the flag, and mind the pit.",
     &level_plan_coins},
    {"cave", "The Cave", "Four galleries, and chimneys for the bold.", &level_plan_cave},
    {"keep", "The Keep", "Fetch the key, open the door, climb the tower.", &level_plan_keep},
    {"tunnels", "Low Road", "A long run under ceilings that throw you back.", &level_plan_tunnels},
    {"orchard", "The Orchard", "Twelve coins in any order. Find the best one.",
     &level_plan_orchard},
    {"spire", "The Spire", "Take the stairs, or thread the slots.", &level_plan_spire},
    {"gauntlet", "The Gauntlet", "Narrow pillars, and one fall ends the run.",
     &level_plan_gauntlet},
};

const BuiltinLevel *level_builtin_at(size_t index) {
    return index < COUNT_OF(LEVELS) ? &LEVELS[index] : NULL;
}
