/* The sums of chess's network, in C so that the compiler can hold them in vector registers.
 *
 * Each side has its own hidden units. A fact about one side adds a row of weights to that side's
 * units, and another to its rival's. A unit is then clipped to [0, 1] and squared, and all the
 * units, the mover's first, are weighed into a middlegame and an endgame figure.
 */
#pragma once
#include "../neural/widest.h"

enum { ROWS = 2980, UNITS = 64, MOST_FACTS = 15 * 5 + 11 };
/* The whole numbers that stand for 1: in a unit, in an output's weight, and in the score. */
enum { UNIT_ONE = 255, WEIGHT_ONE = 64, OUTPUT_ONE = 100 };

/* Two rows, since each side sees a square from its own end, with its own king on the left. */
typedef struct {
    uint16_t own, rival;
} Fact;

typedef struct {
    int count;
    Fact of[MOST_FACTS];
} Facts;

typedef struct {
    int16_t own[ROWS][UNITS], rival[ROWS][UNITS];
    int16_t middle[2 * UNITS], end[2 * UNITS];
} Weights;

typedef int16_t Shorts __attribute__((vector_size(32), aligned(2), may_alias));

/* `sides` has the mover's facts, then the other's. Phase 24 is the opening, and 0 a pawn ending. */
WIDEST __attribute__((unused)) static int judge(const Weights *net, const Facts *sides, int phase) {
    enum { GROUPS = UNITS / 16 };
    Shorts sums[2][GROUPS] = {{{0}}};
#pragma GCC unroll 2
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < sides[side].count; i++) {
            const Shorts *own = (const Shorts *)net->own[sides[side].of[i].own];
            const Shorts *rival = (const Shorts *)net->rival[sides[side].of[i].rival];
            for (int g = 0; g < GROUPS; g++) sums[side][g] += own[g], sums[!side][g] += rival[g];
        }
    }
    int16_t units[2 * UNITS];
    for (int g = 0; g < 2 * GROUPS; g++) ((Shorts *)units)[g] = sums[g / GROUPS][g % GROUPS];
    int32_t middle = 0, end = 0;
    for (int u = 0; u < 2 * UNITS; u++) {
        int16_t unit = units[u] < 0 ? 0 : units[u];
        unit = unit > UNIT_ONE ? UNIT_ONE : unit;
        middle += (int16_t)(unit * net->middle[u]) * unit;
        end += (int16_t)(unit * net->end[u]) * unit;
    }
    int64_t sum = (int64_t)middle * phase + (int64_t)end * (24 - phase);
    return sum * OUTPUT_ONE / (24 * UNIT_ONE * UNIT_ONE * WEIGHT_ONE);
}
