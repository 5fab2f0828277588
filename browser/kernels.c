/* All the Cython modules as one, since Pyodide takes as long to load a small module as a large one. */

#include <Python.h>

/* The build writes kernels.h, with a line for each module. */
#define KERNEL(name, init) PyObject *init(void);
#include "kernels.h"
#undef KERNEL

static PyObject *create(PyObject *Py_UNUSED(self), PyObject *arguments) {
    const char *wanted;
    PyObject *spec;
    if (!PyArg_ParseTuple(arguments, "sO", &wanted, &spec)) return NULL;
#define KERNEL(name, init) if (!strcmp(wanted, name)) return PyModule_FromDefAndSpec((PyModuleDef *)init(), spec);
#include "kernels.h"
#undef KERNEL
    return PyErr_Format(PyExc_ImportError, "%s is not a kernel", wanted);
}

static PyMethodDef functions[] = {{"create", create, METH_VARARGS, NULL}, {NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_kernels", .m_methods = functions};

PyMODINIT_FUNC PyInit__kernels(void) {
    PyObject *module = PyModule_Create(&definition);
#define KERNEL(name, init) name " "
    const char *names =
#include "kernels.h"
        ;
    if (module && PyModule_AddStringConstant(module, "NAMES", names) < 0) Py_CLEAR(module);
    return module;
}
