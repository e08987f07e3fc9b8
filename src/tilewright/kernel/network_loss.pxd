from tilewright.kernel.training_model cimport ExampleGroup, Learner

cdef void measure_loss(Learner* learner, const ExampleGroup* group) noexcept nogil
