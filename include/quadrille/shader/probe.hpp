// A shader's `printf`.
#pragma once

#include <quadrille/shader/runner.hpp>
#include <quadrille/shader/trace.hpp>

namespace quadrille {

/// In a fragment shader, shows `value` under this name in the inspector, for each active lane.
/// Anywhere else, and when nothing is being inspected, it does nothing.
template <class T>
void probe(const char* name, const T& value) {
    static_assert(detail::ShaderData<T>,
                  "A probe takes floats, 32-bit integers and bools, and vectors, matrices and "
                  "structs of them.");
    if (detail::Trace* const trace = detail::flow.trace; trace != nullptr) [[unlikely]]
        detail::write_rows<true>(trace->add_probe(name, detail::layout_of<T>), 0, value);
}

}  // namespace quadrille
