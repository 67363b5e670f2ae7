/* A network with one hidden layer. It is in C because Cython has no vector types.
 *
 * With AVX2 or without, each function does the same operations on the same eight lanes in the same
 * order, so the two agree to the last bit.
 */
#pragma once
#include "widest.h"

enum { INPUTS = 240, HIDDEN = 128, OUTPUTS = 5, LANES = 8, GROUPS = HIDDEN / LANES, REGISTERS = 8 };
#define LEAK 0.0625f /* The activation's slope below zero. Above, it is 1. */

typedef float Lanes __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int Mask __attribute__((vector_size(4 * LANES)));

typedef struct {
    float first[INPUTS][HIDDEN];
    float second[OUTPUTS][HIDDEN];
    float bias[2 * LANES]; /* Of the outputs, padded to a cache line. */
} Layers;

/* Only the inputs that are not zero: about a fifth of them. */
typedef struct {
    int count;
    int index[INPUTS];
    float value[INPUTS];
} Inputs;

#define NEGATIVE(x) ((Mask)(x) >> 31)
#define LEAKY(x, sign) \
    ((Lanes)(((Mask)(x) & ~NEGATIVE(sign)) | ((Mask)((x) * LEAK) & NEGATIVE(sign))))

WIDEST __attribute__((unused)) static void
forward(const Layers *net, const Inputs *in, float *hidden, float *out) {
    Lanes *units = (Lanes *)hidden;
    for (int start = 0; start < GROUPS; start += REGISTERS) {
        Lanes sums[REGISTERS] = {{0}};
        for (int i = 0; i < in->count; i++) {
            const Lanes *row = (const Lanes *)net->first[in->index[i]] + start;
            for (int g = 0; g < REGISTERS; g++) sums[g] += row[g] * in->value[i];
        }
        for (int g = 0; g < REGISTERS; g++) units[start + g] = LEAKY(sums[g], sums[g]);
    }
    for (int o = 0; o < OUTPUTS; o++) {
        Lanes s = {0};
        for (int g = 0; g < GROUPS; g++) s += units[g] * ((const Lanes *)net->second[o])[g];
        out[o] = net->bias[o] + (((s[0] + s[4]) + (s[1] + s[5])) + ((s[2] + s[6]) + (s[3] + s[7])));
    }
}

/* One step of back-propagation. `push` is minus the rate times the loss's slope at each output. */
WIDEST __attribute__((unused)) static void
backward(Layers *net, const Inputs *in, const float *hidden, const float *push) {
    const Lanes *units = (const Lanes *)hidden;
    Lanes blame[GROUPS];
    for (int g = 0; g < GROUPS; g++) {
        Lanes sum = {0};
        for (int o = 0; o < OUTPUTS; o++) {
            Lanes *weights = (Lanes *)net->second[o] + g;
            sum += *weights * push[o];
            *weights += units[g] * push[o];
        }
        blame[g] = LEAKY(sum, units[g]);
    }
    for (int o = 0; o < OUTPUTS; o++) net->bias[o] += push[o];
    for (int i = 0; i < in->count; i++) {
        Lanes *row = (Lanes *)net->first[in->index[i]];
        const float value = in->value[i];
        for (int g = 0; g < GROUPS; g++) row[g] += blame[g] * value;
    }
}
