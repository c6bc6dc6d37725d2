// What Quadrille throws.
#pragma once

#include <stdexcept>
#include <string>

namespace quadrille {

/// The rule that was broken. Tests can rely on these, where the wording of messages may change.
enum class ErrorCode {
    buffer_size,
    buffer_range,
    texture_size,
    texture_levels,
    texture_format,
    texture_view,
    texture_region,
    sampler_lod_range,
    sampler_anisotropy,
    sample_offset,
    attribute_layout,
    attribute_missing,
    attribute_type,
    index_layout,
    pipeline_primitive,
    pipeline_depth,
    pipeline_blend,
    pipeline_outputs,
    pass_attachments,
    pass_clear,
    pass_samples,
    pass_viewport,
    pass_scissor,
    draw_range,
    resource_in_use,
    read_while_written,
    shader_stage,
    thread_count,
    transform,
};

/// A bad descriptor or call. The message names the object, the field, its value and the fix.
class ValidationError : public std::invalid_argument {
public:
    ValidationError(ErrorCode code, const std::string& message)
        : std::invalid_argument{message}, code_{code} {}

    [[nodiscard]] ErrorCode code() const { return code_; }

private:
    ErrorCode code_;
};

/// A file that could not be written. The message names the file and the cause.
class FileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace quadrille
