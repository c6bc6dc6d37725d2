// Pipelines for the model shaders, which are compiled behind this header alone.
#pragma once

#include <cstdint>

#include <quadrille/pipeline/pipeline.hpp>

#include "cli/model/bindings.hpp"

namespace quadrille::cli {

enum class Shading : std::uint8_t {
    plain,     ///< Reads no maps.
    mapped,    ///< Reads the material's maps.
    cutout,    ///< The same, and discards below an alpha.
    geometry,  ///< For the wireframe, normals and depth views.
};

using ModelPipeline = Pipeline<model_shaders::Bindings>;

ModelPipeline make_pipeline(Shading shading, const PipelineDesc& desc);

}  // namespace quadrille::cli
