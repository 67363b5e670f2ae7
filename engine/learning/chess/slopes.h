/* The slopes of the error of evaluation/chess/layers.h's network, as if its weights were not whole. */
#pragma once
#include "../../evaluation/chess/layers.h"

#if defined(__x86_64__) && defined(__GLIBC__)
#define FOR_FLOATS __attribute__((target_clones("avx512f", "avx2", "default"), unused))
#else
#define FOR_FLOATS __attribute__((unused))
#endif

typedef struct {
    float rows[ROWS][UNITS];
    float outputs[STAGES][2][UNITS];
} Slopes;

/* A row's slope is the sum of the units' slopes over the positions that have it. That is their
 * running sum when it is removed, less that when it was added, so a row that stays costs nothing. */
FOR_FLOATS static void
add_row_slopes(const float *restrict running, const Rows *rows, float sign, Slopes *restrict slopes) {
    for (int i = 0; i < rows->count; i++) {
        float *row = slopes->rows[rows->of[i]];
        for (int u = 0; u < UNITS; u++) row[u] += sign * running[u];
    }
}

/* The reverse of `infer`, given the slope at the score. */
FOR_FLOATS static void backpropagate(
    const Weights *restrict net, const int16_t *restrict units, int stage, int order, float slope,
    float *restrict running, Slopes *restrict slopes
) {
    const int16_t *weights = net->outputs[stage][order];
    float *weight_slopes = slopes->outputs[stage][order];
    const float for_weights = slope * OUTPUT_ONE / (UNIT_ONE * UNIT_ONE);
    const float for_units = 2 * slope * OUTPUT_ONE / (UNIT_ONE * WEIGHT_ONE);
    for (int u = 0; u < UNITS; u++) {
        const int positive = units[u] > 0 ? units[u] : 0;
        const int unit = positive < UNIT_ONE ? positive : UNIT_ONE;
        const int unclipped = positive < UNIT_ONE ? positive : 0;
        weight_slopes[u] += for_weights * (unit * unit);
        running[u] += for_units * (unclipped * weights[u]);
    }
}
