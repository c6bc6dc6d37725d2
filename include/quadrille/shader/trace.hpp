// What a fragment shader tells the inspector about its own run. With no inspector, each note is one
// test of a null pointer.
#pragma once

#include <cstdint>
#include <string_view>

#include <quadrille/shader/layout.hpp>

namespace quadrille {
class AnyTexture;
}

namespace quadrille::detail {

struct Row;

/// As a default argument, the place of the call.
struct CallSite {
    const char* file;
    int line;

    constexpr CallSite(const char* in_file = __builtin_FILE(), int at_line = __builtin_LINE())
        : file{in_file}, line{at_line} {}
};

struct TraceEvent {
    enum class Kind : std::uint8_t {
        branch,
        then,
        otherwise,
        no_otherwise,
        loop,
        iteration,
        end,  ///< Of the innermost branch or loop.
        value,
    };

    Kind kind;
    CallSite site;
    LaneBits lanes;
};

class Trace {
public:
    /// The next call is for the next live lane or, of a wide shader, for all of them.
    virtual void begin_invocation() = 0;
    /// Each returns where to put the value: one row for each scalar.
    virtual Row* add_probe(std::string_view name, Layout layout) = 0;
    virtual Row* add_level(const AnyTexture& view, std::uint32_t levels) = 0;

    /// Events go straight into a buffer, since a call here would cost every shader its registers.
    /// Once the buffer is full, they overwrite its last place.
    TraceEvent* next = nullptr;
    TraceEvent* last = nullptr;

protected:
    ~Trace() = default;
};

inline void note(TraceEvent::Kind kind, LaneBits lanes, CallSite site = {nullptr, 0}) {
    if (Trace* const trace = flow.trace; trace != nullptr) [[unlikely]] {
        *trace->next = {kind, site, lanes};
        trace->next += trace->next != trace->last ? 1 : 0;
    }
}

/// Notes the start and the end of a branch or loop.
class Noted {
public:
    Noted(TraceEvent::Kind kind, CallSite site) { note(kind, flow.active, site); }
    ~Noted() { note(TraceEvent::Kind::end, 0); }
    Noted(const Noted&) = delete;
    Noted& operator=(const Noted&) = delete;
};

}  // namespace quadrille::detail
