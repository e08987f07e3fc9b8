from tilewright.kernel.training_model cimport ExampleGroup, Learner

cdef void add_gradient(Learner* learner, const ExampleGroup* group) noexcept nogil
