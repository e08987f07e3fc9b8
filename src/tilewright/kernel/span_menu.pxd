from tilewright.kernel.model cimport Turn
from tilewright.kernel.span_model cimport Menu

cdef void write_menu(Menu* menu, const Turn* turn) noexcept nogil
