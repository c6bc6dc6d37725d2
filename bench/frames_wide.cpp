#include "frame_list.hpp"

namespace quadrille::bench {

Cases wide_scenes() { return list_scenes<Wide>(); }

}  // namespace quadrille::bench
