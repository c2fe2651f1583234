#pragma once

#include <inspeqt/result.h>
#include <inspeqt/type.h>

#include <functional>

namespace inspeqt {

namespace detail {
struct ModuleData;
} // namespace detail

/// The types that were registered together, as by a plugin, so that they can be taken back.
/// Copies share their state.
///     TypeModule plugin([&] { library.load(); });
///     plugin.unregisterTypes();
///
/// Descriptors are never freed and point into the library's code, so a library must stay loaded.
/// To reload one, unregister its types and load the new file under another name.
class IQ_REFLECTION_EXPORT TypeModule
{
public:
    /// No types.
    TypeModule() = default;
    /// Runs `load`, and takes what that registers on this thread.
    explicit TypeModule(const std::function<void()>& load);

    /// In order of registration, whether or not they are registered now.
    std::vector<const Type*> types() const;

    /// Takes the types out of findType(), registeredTypes() and type pickers. Objects of them can
    /// still be shown, edited and saved. A library that is loaded afterwards gets new descriptors
    /// for types of the same names, and for containers of them.
    void unregisterTypes();
    /// Brings them back. It fails, and changes nothing, if another type has taken one of the names.
    [[nodiscard]] Result registerTypes();

private:
    std::shared_ptr<detail::ModuleData> d;
};

} // namespace inspeqt
