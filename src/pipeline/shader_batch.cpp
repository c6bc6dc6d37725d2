#include "pipeline/shader_batch.hpp"

namespace quadrille::detail {

void ShaderBatch::run_one_by_one(const Shader& shader, Invocations invocations) {
    const std::size_t step = shader.wide ? Warp::size : 1;
    const std::size_t lanes = invocations.end;
    for (const std::size_t i : OnThisThread::current()->order_of((lanes + step - 1) / step)) {
        invocations.begin = i * step;
        invocations.end = std::min(lanes, invocations.begin + step);
        if (invocations.trace != nullptr) invocations.trace->begin_invocation();
        shader.run(invocations);
    }
}

}  // namespace quadrille::detail
