/* The sums of chess's network, in C so that the compiler can hold them in vector registers.
 *
 * Each side has its own hidden units, which are the sum of a row of weights for every piece. A unit
 * is clipped to [0, 1] and squared, and all the units, the mover's first, are weighed into a score.
 */
#pragma once
#include "../neural/widest.h"

enum { ROWS = 2 * 7 * 64, UNITS = 512, STAGES = 8, MAX_PIECES = 32 };
/* The whole numbers that stand for 1: in a unit, in an output's weight, and in the score. */
enum { UNIT_ONE = 255, WEIGHT_ONE = 64, OUTPUT_ONE = 100 };

typedef struct {
    int count;
    uint16_t of[MAX_PIECES];
} Rows;

typedef struct {
    Rows added, removed;
} Changes;

typedef struct {
    int16_t rows[ROWS][UNITS];
    int16_t outputs[STAGES][2][UNITS]; /* None is beyond ±127, so one times a unit fits 16 bits. */
} Weights;

typedef int16_t Lanes __attribute__((vector_size(32), aligned(2), may_alias));
enum { LANES = 16, REGISTERS = 8 };

/* Bring one side's `units` up to date, and return their share of the score. `order` is 0 for the
 * side to move. */
WIDEST __attribute__((unused)) static int64_t
infer(const Weights *net, int16_t *restrict units, const Changes *changes, int stage, int order) {
    for (int first = 0; first < UNITS; first += LANES * REGISTERS) {
        Lanes sums[REGISTERS], *kept = (Lanes *)(units + first);
        for (int r = 0; r < REGISTERS; r++) sums[r] = kept[r];
        for (int i = 0; i < changes->removed.count; i++) {
            const Lanes *row = (const Lanes *)(net->rows[changes->removed.of[i]] + first);
            for (int r = 0; r < REGISTERS; r++) sums[r] -= row[r];
        }
        for (int i = 0; i < changes->added.count; i++) {
            const Lanes *row = (const Lanes *)(net->rows[changes->added.of[i]] + first);
            for (int r = 0; r < REGISTERS; r++) sums[r] += row[r];
        }
        for (int r = 0; r < REGISTERS; r++) kept[r] = sums[r];
    }
    const int16_t *weights = net->outputs[stage][order];
    int64_t total = 0;
    for (int first = 0; first < UNITS; first += 256) { /* No more than 256 are sure to fit 32 bits. */
        int32_t part = 0;
        for (int u = first; u < first + 256; u++) {
            int16_t unit = units[u] < 0 ? 0 : units[u];
            unit = unit > UNIT_ONE ? UNIT_ONE : unit;
            part += (int16_t)(unit * weights[u]) * unit;
        }
        total += part;
    }
    return total;
}
