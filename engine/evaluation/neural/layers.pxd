cdef extern from "layers.h" nogil:
    enum:
        INPUTS
        HIDDEN
        OUTPUTS

    ctypedef struct Layers:
        float first[INPUTS][HIDDEN]
        float second[OUTPUTS][HIDDEN]

    ctypedef struct Inputs:
        int count
        int index[INPUTS]
        float value[INPUTS]

    void forward(Layers* net, Inputs* inputs, float* hidden, float* out) noexcept
    void backward(Layers* net, Inputs* inputs, float* hidden, float* push) noexcept

ctypedef Layers* Net
ctypedef Inputs* InputsRef
