from cpython.object cimport PyTypeObject

from engine.algorithms.state cimport Search
from engine.evaluation.tree cimport TreeEvaluator
from engine.rules.position cimport Moves

cdef extern from "Python.h":
    bint PyObject_TypeCheck(object, PyTypeObject*) nogil  # `isinstance`, which needs no GIL.

cdef inline bint is_exact(Search s) noexcept nogil:
    return PyObject_TypeCheck(s.evaluator, <PyTypeObject*>TreeEvaluator)

cdef void begin(Search s, Moves outcomes, int count, double lowest, double highest) noexcept with gil
cdef double raise_floor(Search s, int index, double score) noexcept with gil
cdef double add(Search s, int index, double score) noexcept with gil
cdef double alpha_for(Search s, int index, double alpha) noexcept with gil
cdef double beta_for(Search s, int index, double beta) noexcept with gil
cdef double end(Search s, bint at_most) noexcept with gil
cdef double end_fallible(Search s, double error) noexcept with gil
