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

/* A row is bytes, each 128 more than its weight: reading rows is what takes the time. Of every 32,
 * the even bytes are for sixteen units and the odd ones for the next sixteen. */
typedef struct {
    uint8_t own[ROWS][UNITS], rival[ROWS][UNITS];
    int16_t middle[2 * UNITS], end[2 * UNITS];
} Weights;

typedef uint16_t Pairs __attribute__((vector_size(32), aligned(2), may_alias));

/* Bytes are added two at a time, and the odd ones' share is taken out of the sum at the end. */
#define ADD_ROW(sums, row)                                 \
    for (int g = 0; g < UNITS / 32; g++) {                 \
        sums[2 * g] += ((const Pairs *)(row))[g];          \
        sums[2 * g + 1] += ((const Pairs *)(row))[g] >> 8; \
    }

/* `sides` has the mover's facts, then the other's. Phase 24 is the opening, and 0 a pawn ending. */
WIDEST __attribute__((unused)) static int judge(const Weights *net, const Facts *sides, int phase) {
    Pairs mover[UNITS / 16] = {{0}}, other[UNITS / 16] = {{0}};
    for (const Fact *fact = sides[0].of; fact < sides[0].of + sides[0].count; fact++) {
        ADD_ROW(mover, net->own[fact->own])
        ADD_ROW(other, net->rival[fact->rival])
    }
    for (const Fact *fact = sides[1].of; fact < sides[1].of + sides[1].count; fact++) {
        ADD_ROW(other, net->own[fact->own])
        ADD_ROW(mover, net->rival[fact->rival])
    }
    const uint16_t excess = 128 * (sides[0].count + sides[1].count);
    int16_t units[2 * UNITS];
    for (int g = 0; g < UNITS / 16; g += 2) {
        Pairs *first = (Pairs *)units + g, *second = (Pairs *)(units + UNITS) + g;
        first[0] = mover[g] - (mover[g + 1] << 8) - excess, first[1] = mover[g + 1] - excess;
        second[0] = other[g] - (other[g + 1] << 8) - excess, second[1] = other[g + 1] - excess;
    }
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
