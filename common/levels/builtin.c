/* To add a built-in level, save its map as maps/NAME.tmj, with its tileset embedded, and add a row
 * here. Then run `cmake --build build --target medals`, which keeps its medal runs in
 * common/bot/medals/, and build again. Do that after editing a map too: a test fails until its
 * medals match. */
#include "levels/builtin.h"

#include "base/macros.h"

extern const LevelPlan level_plan_steps, level_plan_coins, level_plan_cave, level_plan_keep,
    level_plan_tunnels, level_plan_orchard, level_plan_spire, level_plan_gauntlet;

/* Acrobat levels. */
extern const LevelPlan level_plan_runup, level_plan_kickoff, level_plan_feather, level_plan_springs,
    level_plan_ferries, level_plan_whiteout, level_plan_stardust, level_plan_furnace,
    level_plan_landslide;

static const char too_slow[] = "Too slow? Go back\nfor a longer run.";

static const LevelHint runup_hints[] = {
    {480, 250, "Keep running one way,\nand you keep gaining speed."},
    {1340, 350, "Hold jump to go higher."},
    {2260, 450, "Speed is height.\nRun flat out, then jump."},
    {2760, 400, too_slow},
    {3560, 660, "Speed is distance, too."},
    {5800, 400, "Jump again in mid-air.\nIt costs your speed."},
    {6660, 540, "Three steps to go.\nNever let go."},
    {7120, 496, too_slow},
    {7888, 720, too_slow},
    {8656, 944, too_slow},
    {0},
};

static const LevelHint kickoff_hints[] = {
    {590, 230, "Jump at a wall, and jump again\nas you touch it."},
    {640, 450, "Left wall, right wall.\nNever the same one twice."},
    {560, 800, "A kick keeps your speed,\nand speed is height."},
    {640, 1700, "One wall is enough: run flat out,\njump early, and kick."},
    {0},
};

static const LevelHint feather_hints[] = {
    {520, 290, "Spikes send you back\nto the last lamp."},
    {1290, 300, "Low roof! Tap jump\nfor a short hop."},
    {3700, 310, "Open sky: hold it."},
    {7080, 310, "Half a jump fits the window."},
    {0},
};

static const LevelHint springs_hints[] = {
    {1792, 260, "A spring throws you high,\nand you keep your speed."},
    {0},
};

static const LevelHint ferries_hints[] = {
    {440, 410, "Wait for the ferry, or jump the gap."},
    {0},
};

static const LevelHint whiteout_hints[] = {
    {420, 410, "Ice is quick to run on,\nand slow to stop on."},
    {2420, 430, "The wind carries you\nwhile you are in the air."},
    {4130, 430, "An updraft doubles every jump."},
    {0},
};

static const LevelHint stardust_hints[] = {
    {330, 410, "An orb gives your double jump back.\nJump as you touch it."},
    {0},
};

static const LevelHint furnace_hints[] = {
    {480, 290, "Jump straight after the green arrows."},
    {3900, 320, "Boost, jump, and kick off the wall."},
    {0},
};

static const LevelHint landslide_hints[] = {
    {1040, 610, "The stones give way, and one fall ends the run.\nThe key is at the far end."},
    {0},
};

/* From the easiest to the hardest: first for the acrobat, and then for the other movements. */
static const BuiltinLevel LEVELS[] = {
    {"runup", "Run-up", "The faster you run, the higher you jump.", &level_plan_runup, runup_hints},
    {"kickoff", "Kick Off", "Turn on a wall, and you keep your speed.", &level_plan_kickoff,
     kickoff_hints},
    {"feather", "Light Feet", "Tap for a hop, hold for a leap. The spikes know which.",
     &level_plan_feather, feather_hints},
    {"springs", "Springboard", "Seven coins in any order. Never touch down for long.",
     &level_plan_springs, springs_hints},
    {"ferries", "The Ferries", "Ride the ledges across, or be too quick to need them.",
     &level_plan_ferries, ferries_hints},
    {"whiteout", "Whiteout", "Ice underfoot, and a wind that cannot make up its mind.",
     &level_plan_whiteout, whiteout_hints},
    {"stardust", "Stardust", "Hardly a floor in sight. Each orb is one more jump.",
     &level_plan_stardust, stardust_hints},
    {"furnace", "Blast Furnace", "Three floors, at more than full speed.", &level_plan_furnace,
     furnace_hints},
    {"landslide", "Landslide",
     "Out to the key and back, on stones that give way. One fall ends it.", &level_plan_landslide,
     landslide_hints},
    {"steps", "Seven Steps", "Seven platforms to the goal. Double jumps skip some.",
     &level_plan_steps, NULL},
    {"coins", "Coin Run", "Take every coin on the way to the flag, and mind the pit.",
     &level_plan_coins, NULL},
    {"cave", "The Cave", "Four galleries, and chimneys for the bold.", &level_plan_cave, NULL},
    {"keep", "The Keep", "Fetch the key, open the door, climb the tower.", &level_plan_keep, NULL},
    {"tunnels", "Low Road", "A long run under ceilings that throw you back.", &level_plan_tunnels,
     NULL},
    {"orchard", "The Orchard", "Twelve coins in any order. Find the best one.", &level_plan_orchard,
     NULL},
    {"spire", "The Spire", "Take the stairs, or thread the slots.", &level_plan_spire, NULL},
    {"gauntlet", "The Gauntlet", "Narrow pillars, and one fall ends the run.", &level_plan_gauntlet,
     NULL},
};

const BuiltinLevel *level_builtin_at(size_t index) {
    return index < COUNT_OF(LEVELS) ? &LEVELS[index] : NULL;
}
