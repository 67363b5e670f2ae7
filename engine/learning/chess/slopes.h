/* The network of evaluation/chess/layers.h in floating point, and its slopes. */
#pragma once
#include "../../evaluation/chess/layers.h"

enum { FLOAT_GROUPS = UNITS / 8 };
typedef float Floats __attribute__((vector_size(32), aligned(4), may_alias));
typedef int Signs __attribute__((vector_size(32)));

typedef struct {
    float own[ROWS][UNITS], rival[ROWS][UNITS];
    float middle[2][UNITS], end[2][UNITS];
} Model;

typedef struct {
    float of[2][UNITS]; /* Clipped, but not yet squared. */
} Units;

#define EACH_GROUP for (int g = 0; g < FLOAT_GROUPS; g++)
#define GROUP(row) ((Floats *)(row))[g]

/* `early` is 1 in the opening, and 0 in a pawn ending. */
WIDEST __attribute__((unused)) static float
predict(const Model *model, const InputList *sides, float early, Units *units) {
    const Floats one = (Floats){0} + 1;
    Floats total = {0};
    for (int side = 0; side < 2; side++) {
        const InputList *us = sides + side, *them = sides + !side;
        Floats sums[FLOAT_GROUPS] = {{0}};
        for (int i = 0; i < us->count; i++) EACH_GROUP sums[g] += GROUP(model->own[us->of[i].own]);
        for (int i = 0; i < them->count; i++)
            EACH_GROUP sums[g] += GROUP(model->rival[them->of[i].rival]);
        EACH_GROUP {
            const Signs low = (Signs)sums[g] >> 31, high = (Signs)(one - sums[g]) >> 31;
            const Floats unit = (Floats)(((Signs)sums[g] & ~(low | high)) | ((Signs)one & high));
            GROUP(units->of[side]) = unit;
            total += unit * unit *
                     (GROUP(model->middle[side]) * early + GROUP(model->end[side]) * (1 - early));
        }
    }
    float sum = 0;
    for (int lane = 0; lane < 8; lane++) sum += total[lane];
    return sum * OUTPUT_ONE;
}

/* Add to `slopes` those of the loss, given its slope at the prediction. */
WIDEST __attribute__((unused)) static void backpropagate(
    const Model *model, const InputList *sides, float early, const Units *units, float slope,
    Model *restrict slopes
) {
    const float middle = slope * OUTPUT_ONE * early, end = slope * OUTPUT_ONE * (1 - early);
    for (int side = 0; side < 2; side++) {
        const InputList *us = sides + side, *them = sides + !side;
        Floats shares[FLOAT_GROUPS];
        EACH_GROUP {
            const Floats unit = GROUP(units->of[side]);
            GROUP(slopes->middle[side]) += middle * unit * unit;
            GROUP(slopes->end[side]) += end * unit * unit;
            const Floats share =
                2 * unit * (middle * GROUP(model->middle[side]) + end * GROUP(model->end[side]));
            shares[g] = (Floats)((Signs)share & (Signs)(unit - 1) >> 31); /* None if clipped. */
        }
        for (int i = 0; i < us->count; i++) {
            float *row = slopes->own[us->of[i].own];
            EACH_GROUP GROUP(row) += shares[g];
        }
        for (int i = 0; i < them->count; i++) {
            float *row = slopes->rival[them->of[i].rival];
            EACH_GROUP GROUP(row) += shares[g];
        }
    }
}
