#include <utility>

#include "execution/execute.hpp"

namespace quadrille::detail {
namespace {

thread_local Interception* innermost = nullptr;

}  // namespace

Interception::Interception(std::function<void(const RecordedPass&)> run)
    : run_{std::move(run)}, outer_{std::exchange(innermost, this)} {}

Interception::~Interception() { innermost = outer_; }

void execute(const RecordedPass& pass) {
    for (const Handle& attachment : pass.written) attachment.resource->check_can_change();
    pass.uses.check_storage_can_change();
    if (innermost == nullptr) return run_stages(pass);
    const Interception& chosen = *innermost;
    const Interception suspended{run_stages};
    chosen.run_(pass);
}

std::unique_ptr<RecordedPass> classic_copy(const RecordedPass& pass) {
    auto copy = std::make_unique<RecordedPass>();
    copy->name = pass.name;
    copy->desc = pass.desc;
    copy->framebuffer = pass.framebuffer;
    copy->written = pass.written;
    copy->uses_stencil = pass.uses_stencil;
    copy->writes_depth_stencil = pass.writes_depth_stencil;
    copy->draws = pass.draws;
    for (Draw& draw : copy->draws) {
        DrawState& state = copy->states.emplace_back(*draw.state);
        state.shading = Shading::before_tests;
        state.can_reject_early = state.can_shade_ranges = false;
        draw.state = &state;
    }
    return copy;
}

}  // namespace quadrille::detail
