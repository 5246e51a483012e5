#include "view/particles.h"

#include "view/layers.h"

typedef struct {
    uint8_t count, life;
    float sideways;         /* the greatest speed, either way */
    float slowest, fastest; /* upwards */
    float gravity;
    Color colors[4];
} BurstStyle;

#define DUST                                                                                       \
    { COLOR_WHITE, COLOR_PALE, COLOR_WHITE, COLOR_MIST }

static const BurstStyle styles[BURST_COUNT] = {
    [BURST_JUMP] = {5, 18, 1.0F, 0.1F, 0.7F, 0, DUST},
    [BURST_DOUBLE_JUMP] =
        {8, 20, 1.9F, -0.9F, -0.2F, 0, {COLOR_ICE, COLOR_WHITE, COLOR_ICE, COLOR_WHITE}},
    [BURST_LAND] = {6, 20, 1.7F, 0.1F, 0.5F, 0, DUST},
    [BURST_STEP] = {1, 14, 0.3F, 0.2F, 0.5F, 0, DUST},
    [BURST_SPARKLE] =
        {10, 24, 1.8F, -1.0F, 2.4F, 0.04F, {COLOR_GOLD, COLOR_CREAM, COLOR_WHITE, COLOR_GOLD}},
    [BURST_KICK] = {7, 18, 1.2F, -2.0F, 2.0F, 0, DUST},
    [BURST_SPARK] =
        {1, 30, 0.6F, -0.6F, 0.6F, 0.03F, {COLOR_GOLD, COLOR_CREAM, COLOR_MINT, COLOR_ROSE}},
    [BURST_CHARGE] =
        {12, 22, 2.6F, -2.2F, 2.6F, 0, {COLOR_LIME, COLOR_MINT, COLOR_WHITE, COLOR_LIME}},
    [BURST_HURT] =
        {14, 26, 3.0F, -1.5F, 3.5F, 0.15F, {COLOR_RED, COLOR_WHITE, COLOR_ROSE, COLOR_RED}},
    [BURST_RUBBLE] =
        {8, 36, 1.2F, -0.5F, 1.0F, 0.16F, {COLOR_SAND, COLOR_RUST, COLOR_CREAM, COLOR_WOOD}},
    [BURST_SPLASH] =
        {28, 48, 2.2F, 2.0F, 6.0F, 0.22F, {COLOR_LILAC, COLOR_WHITE, COLOR_VIOLET, COLOR_LILAC}},
    [BURST_CONFETTI] =
        {64, 90, 3.4F, 1.5F, 7.0F, 0.13F, {COLOR_GOLD, COLOR_RED, COLOR_MINT, COLOR_ICE}},
};

void particles_emit(Particles *particles, Burst burst, SimPoint at) {
    const BurstStyle *style = &styles[burst];
    for (unsigned i = 0; i < style->count; i++) {
        uint32_t number = particles->emitted++;
        float aside = 2 * ((float)i + noise_fraction(number, 0)) / (float)style->count - 1;
        float rise = (style->fastest - style->slowest) * noise_fraction(number, 1);
        particles->ring[number % PARTICLES_MAX] = (Particle){
            .origin = at,
            .vx = style->sideways * aside,
            .vy = style->slowest + rise * (1 - aside * aside / 2), /* a fan, not a box */
            .color = style->colors[noise(number, 2) % COUNT_OF(style->colors)],
            .burst = (uint8_t)burst,
            .life = (uint8_t)(style->life - noise(number, 3) % (style->life / 3U)),
        };
    }
}

void particles_step(Particles *particles) {
    for (size_t i = 0; i < PARTICLES_MAX; i++) {
        Particle *particle = &particles->ring[i];
        if (particle->age < particle->life) {
            particle->age++;
        }
    }
}

void particles_draw(DrawList *list, const Camera *camera, const Particles *particles) {
    for (size_t i = 0; i < PARTICLES_MAX; i++) {
        const Particle *particle = &particles->ring[i];
        if (particle->age >= particle->life) {
            continue;
        }
        float age = (float)particle->age + camera->blend;
        float spent = fminf(age / (float)particle->life, 0.99F);
        float slowed = age * (1 - 0.4F * age / (float)particle->life);
        float rise = particle->vy * slowed - styles[particle->burst].gravity * slowed * slowed / 2;
        /* They are born a little apart, or a burst would start as a blob. */
        float x = camera_x(camera, particle->origin.x) + particle->vx * (slowed + 5);
        float y = camera_y(camera, particle->origin.y) - rise;
        if (particle->burst <= BURST_STEP) {
            unsigned puff = SPRITE_PUFF + (unsigned)(spent * SPRITE_PUFF_FRAMES);
            draw_sprite_centred(list, puff, x, y, color_fade(particle->color, 1 - spent / 2));
        } else {
            bool flutters = particle->burst == BURST_CONFETTI;
            float width = flutters ? 5 + 3 * oscillate(particle->age + (uint32_t)i, 14) : 4;
            Rect speck = {x - width / 2, y - 2, width, flutters ? 6 : 4};
            draw_fill(list, speck, color_fade(particle->color, 3 * (1 - spent)));
        }
    }
}
