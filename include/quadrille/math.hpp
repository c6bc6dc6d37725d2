// All of the shader maths.
#pragma once

#include <quadrille/math/bits.hpp>
#include <quadrille/math/camera.hpp>
#include <quadrille/math/common.hpp>
#include <quadrille/math/exponential.hpp>
#include <quadrille/math/float_parts.hpp>
#include <quadrille/math/geometric.hpp>
#include <quadrille/math/half.hpp>
#include <quadrille/math/hyperbolic.hpp>
#include <quadrille/math/inverse.hpp>
#include <quadrille/math/matrix.hpp>
#include <quadrille/math/packing.hpp>
#include <quadrille/math/trigonometry.hpp>
#include <quadrille/math/wide.hpp>
