/* The sums of chess's network, in C so that the compiler can hold them in vector registers.
 *
 * Each side has its own hidden units. An input about one side adds a row of weights to that side's
 * units, and another to its rival's. A unit is then clipped to [0, 1] and squared, and all the
 * units, the mover's first, are weighed into a middlegame and an endgame figure.
 */
#pragma once
#include "../neural/widest.h"

enum { ROWS = 2980, UNITS = 64, MAX_INPUTS = 15 * 5 + 11 };
/* The whole numbers that stand for 1: in a unit, in an output's weight, and in the score. */
enum { UNIT_ONE = 255, WEIGHT_ONE = 64, OUTPUT_ONE = 100 };

/* Two rows, since each side sees a square from its own end, with its own king on the left. */
typedef struct {
    uint16_t own, rival;
} Input;

typedef struct {
    int count;
    Input of[MAX_INPUTS];
} InputList;

/* A row is bytes, each 128 more than its weight: reading rows is what takes the time. Of every 32,
 * the even bytes are for sixteen units and the odd ones for the next sixteen. */
typedef struct {
    uint8_t own[ROWS][UNITS], rival[ROWS][UNITS];
    int16_t middle[2 * UNITS], end[2 * UNITS];
} Weights;

typedef uint16_t Pairs __attribute__((vector_size(32), aligned(2), may_alias));

/* One side's units, while rows are being added to them. Bytes are added two at a time, and the
 * odd ones' share is taken out of the even ones' sum at the end. */
typedef struct {
    Pairs of[UNITS / 16];
} Sums;

/* The sums of the inputs that seldom change: where the pawns and the kings stand. */
typedef struct {
    Sums sides[2];
    uint64_t keys[2]; /* Each side's pawns, and its king's square in the place of the first rank. */
    int count;        /* Of the inputs. */
} Accumulator;

#define ADD_ROW(sums, row)                                    \
    for (int g = 0; g < UNITS / 32; g++) {                    \
        sums.of[2 * g] += ((const Pairs *)(row))[g];          \
        sums.of[2 * g + 1] += ((const Pairs *)(row))[g] >> 8; \
    }

#define ADD_INPUTS(us, them, inputs)                                                  \
    for (const Input *input = inputs.of; input < inputs.of + inputs.count; input++) { \
        ADD_ROW(us, net->own[input->own])                                             \
        ADD_ROW(them, net->rival[input->rival])                                       \
    }

WIDEST __attribute__((unused)) static void
refresh(const Weights *net, const InputList *sides, Accumulator *cached) {
    Sums first = {{{0}}}, second = {{{0}}};
    ADD_INPUTS(first, second, sides[0])
    ADD_INPUTS(second, first, sides[1])
    for (int g = 0; g < UNITS / 16; g++)
        cached->sides[0].of[g] = first.of[g], cached->sides[1].of[g] = second.of[g];
    cached->count = sides[0].count + sides[1].count;
}

/* `sides` has the other inputs, the mover's first; in `cached`, the mover is side `turn`.
 * Phase 24 is the opening, and 0 a pawn ending. */
WIDEST __attribute__((unused)) static int
infer(const Weights *net, const Accumulator *cached, int turn, const InputList *sides, int phase) {
    Sums mover, other;
    for (int g = 0; g < UNITS / 16; g++)
        mover.of[g] = cached->sides[turn].of[g], other.of[g] = cached->sides[!turn].of[g];
    ADD_INPUTS(mover, other, sides[0])
    ADD_INPUTS(other, mover, sides[1])
    const uint16_t excess = 128 * (cached->count + sides[0].count + sides[1].count);
    int16_t units[2 * UNITS];
    for (int g = 0; g < UNITS / 16; g += 2) {
        Pairs *first = (Pairs *)units + g, *second = (Pairs *)(units + UNITS) + g;
        first[0] = mover.of[g] - (mover.of[g + 1] << 8) - excess;
        first[1] = mover.of[g + 1] - excess;
        second[0] = other.of[g] - (other.of[g + 1] << 8) - excess;
        second[1] = other.of[g + 1] - excess;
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
