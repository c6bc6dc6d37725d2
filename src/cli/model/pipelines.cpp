#include "cli/model/pipelines.hpp"

#include "cli/model/shaders.hpp"

namespace quadrille::cli {

ModelPipeline make_pipeline(Shading shading, const PipelineDesc& desc) {
    using namespace model_shaders;
    switch (shading) {
        case Shading::plain: return {vertex, fragment, desc};
        case Shading::mapped: return {mapped_vertex, mapped_fragment, desc};
        case Shading::cutout: return {mapped_vertex, cutout_fragment, desc};
        default: return {vertex, geometry_fragment, desc};
    }
}

}  // namespace quadrille::cli
