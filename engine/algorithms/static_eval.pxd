from engine.algorithms.state cimport Search

cdef double static_eval(Search s) noexcept nogil
cdef void evaluate_node(Search s) noexcept nogil
