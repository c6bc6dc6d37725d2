#include <quadrille/model/model.hpp>

#include <new>

#include "messages.hpp"
#include "obj.hpp"

namespace quadrille {

Model load_model(const std::filesystem::path& path) {
    try {
        return loader::load_obj(path);
    } catch (const std::bad_alloc&) {
        throw ModelError{loader::located(path, "there is not enough memory to load this model.")};
    }
}

}  // namespace quadrille
