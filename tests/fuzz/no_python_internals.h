/* Read before each module of the sanitized build. CPython declares a tuple's items and an integer's
   digits as arrays of one, which strict bounds checks take at their word. So call its functions. */

#define CYTHON_ASSUME_SAFE_MACROS 0
#define CYTHON_AVOID_BORROWED_REFS 1
#define CYTHON_USE_PYLONG_INTERNALS 0

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#undef PyTuple_GET_ITEM
#define PyTuple_GET_ITEM(tuple, index) PyTuple_GetItem((PyObject *)(tuple), index)
