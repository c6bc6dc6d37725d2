// OpenGL ES 3.1 with no window.
#pragma once

#include <array>
#include <stdexcept>

#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace quadrille::peers {

/// Current for as long as it lives. It takes every object made in it with it when it goes.
class GlContext {
public:
    GlContext() {
        constexpr std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 3,
                                                EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE};
        if (!eglInitialize(display_, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_ES_API))
            throw std::runtime_error{"EGL has no surfaceless display; is Mesa installed?"};
        context_ = eglCreateContext(display_, nullptr, nullptr, version.data());
        if (context_ == nullptr || !eglMakeCurrent(display_, nullptr, nullptr, context_))
            throw std::runtime_error{"the driver gives no OpenGL ES 3.1 context"};
    }

    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;

    ~GlContext() {
        eglMakeCurrent(display_, nullptr, nullptr, nullptr);
        eglDestroyContext(display_, context_);
    }

private:
    EGLDisplay display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    EGLContext context_ = nullptr;
};

}  // namespace quadrille::peers
