cimport cython
from libc.stdint cimport int16_t, int32_t

from ..network cimport MAX_ODDS

cdef extern from "layers.h" nogil:
    enum:
        INPUTS "RG_INPUTS"
        FIRST "RG_FIRST"
        SECOND "RG_SECOND"
        HEADS "RG_HEADS"
        FINE "RG_FINE"
        WEIGHTS "RG_WEIGHTS"
        COARSE_WEIGHTS "RG_COARSE_WEIGHTS"

    ctypedef struct Layers "RgLayers":
        pass

    ctypedef struct RealLayers "RgRealLayers":
        pass

    ctypedef struct Sum "RgSum":
        int16_t unit[FIRST]

    ctypedef struct Activations "RgActivations":
        float odds[HEADS]

    int vector_level "rg_vector_level" ()
    void accumulate "rg_accumulate" (int, const Layers *, Sum *, const Sum *, const int *, int)
    void forward "rg_forward" (int, const Layers *, const Sum *, const int *, int, int, int *)
    void real_forward "rg_real_forward" (
        int, const RealLayers *, const int *, int, int, Activations *
    )
    void backward "rg_backward" (
        int, RealLayers *, const int *, int, int, const Activations *, const float *,
        const float *, float
    )


@cython.final
cdef class SoloNet:
    cdef bytearray storage
    cdef Layers *layers
    cdef int level
    cdef Sum nothing
    cdef int32_t chances[2 * MAX_ODDS + 1]  # By log odds, from the lowest.


cdef inline int chance_at(SoloNet net, int odds) noexcept nogil:
    return net.chances[MAX_ODDS + max(-MAX_ODDS, min(odds, MAX_ODDS))]
