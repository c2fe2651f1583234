#include "document/modules.h"

#include "document/catalog.h"
#include "document/files/filepath.h"
#include "document/messages.h"

#include <inspeqt/json.h>

#include <QDir>
#include <QLibrary>
#include <QProcess>
#include <QScopeGuard>
#include <QUuid>

#include <cstdlib>

namespace app {

using namespace inspeqt;
using namespace Qt::StringLiterals;

namespace {

constexpr QLatin1StringView probeOption("--probe-module");
/// Not 0, which a library that calls exit() might give too.
constexpr int probeSurvived = 42;
constexpr int probeSeconds = 20;

/// Copies the library and returns the copy's path. It goes beside the file if it can, so that the
/// libraries which it finds from there are found.
QString makeCopy(const QString& path)
{
    namespace fs = std::filesystem;
    const QString file = resolvedPath(path);
    // Qt loads it, and so its path must be text.
    const QString name = u".inspeqt-"_s + QUuid::createUuid().toString(QUuid::Id128) + u'-'
        + QString::fromUtf8(QFileInfo(file).fileName().toUtf8());
    for (const QString& copy :
         {siblingPath(file, name), absolutePath(QDir::temp().filePath(name))}) {
        std::error_code error;
        if (QStringView(copy).isValidUtf16()
            && fs::copy_file(nativePath(file), nativePath(copy), error))
            return copy;
        fs::remove(nativePath(copy), error);
    }
    return {};
}

/// The library is never unloaded: descriptors and objects point into its code.
Result loadLibrary(const QString& path)
{
    QLibrary library(path);
    library.setLoadHints(QLibrary::ResolveAllSymbolsHint | QLibrary::PreventUnloadHint);
    return library.load() ? Result() : failure(library.errorString());
}

bool holdsAnyOf(const Type* type, const std::vector<const Type*>& wanted)
{
    const auto holds = [&wanted](const Type* inner) { return holdsAnyOf(inner, wanted); };
    return type
        && (std::ranges::count(wanted, type) > 0 || holds(type->elementType())
            || holds(type->keyType()) || holds(type->valueType())
            || std::ranges::any_of(type->alternatives(), holds));
}

bool buildsOn(const TypeModule& user, const std::vector<const Type*>& used)
{
    for (const Type* type : user.types()) {
        std::vector<const Type*> dependencies = type->bases();
        for (const Property& property : type->ownProperties())
            dependencies.push_back(&property.type());
        if (std::ranges::any_of(dependencies,
                                [&](const Type* inner) { return holdsAnyOf(inner, used); }))
            return true;
    }
    return false;
}

void addTypes(std::vector<const Type*>& types, const TypeModule& module)
{
    std::ranges::copy(module.types(), std::back_inserter(types));
}

} // namespace

Modules::Modules(QString program)
    : m_program(std::move(program))
{
}

Result Modules::load(const QString& path)
{
    // A bare name would be looked for in the system's folders, and not here.
    const QString file = absolutePath(path);
    if (std::ranges::any_of(
            m_modules, [&file](const Module& loaded) { return isSameFile(loaded.path, file); }))
        return {};
    Module module{file, FileWatch(file), {}};
    Result loaded = loadCopy(module.path, {}, module.types);
    if (loaded)
        m_modules.push_back(std::move(module));
    return loaded;
}

QStringList Modules::poll()
{
    QStringList changed;
    for (Module& module : m_modules) {
        // A build first deletes the library, and may take its time over the next.
        if (module.watch.poll() && FileStamp::of(module.path).size > 0)
            changed += module.path;
    }
    return changed;
}

Result Modules::reload(const QString& path, const QStringList& typesInUse,
                       const CarryOver& carryOver)
{
    const std::vector<Module*> old = withDependents(path);
    std::vector<const Type*> concerned;
    for (Module* module : old) {
        addTypes(concerned, module->types);
        module->types.unregisterTypes();
    }

    std::vector<TypeModule> fresh(old.size());
    Result outcome;
    for (std::size_t i = 0; outcome && i < old.size(); ++i) {
        outcome = loadCopy(old[i]->path, typesInUse, fresh[i]);
        addTypes(concerned, fresh[i]);
    }
    if (outcome)
        outcome = carryOver(concerned);

    for (std::size_t i = 0; !outcome && i < old.size(); ++i)
        fresh[i].unregisterTypes();
    for (std::size_t i = 0; i < old.size(); ++i) {
        if (outcome)
            old[i]->types = fresh[i];
        else if (const Result restored = old[i]->types.registerTypes(); !restored)
            outcome.addWarning(restored.toWarning());
    }
    return outcome;
}

/// Returns the module and those whose types build on it, in the order in which they were loaded.
std::vector<Modules::Module*> Modules::withDependents(const QString& path)
{
    std::vector<Module*> found;
    std::vector<const Type*> types;
    for (std::size_t before = 1; std::exchange(before, found.size()) != found.size();) {
        for (Module& module : m_modules) {
            if (std::ranges::count(found, &module) == 0
                && (module.path == path || buildsOn(module.types, types))) {
                found.push_back(&module);
                addTypes(types, module.types);
            }
        }
    }
    std::ranges::sort(found);
    return found;
}

Result Modules::loadCopy(const QString& path, const QStringList& typesInUse,
                         TypeModule& types) const
{
    if (!isPlainFile(path))
        return failure(tr("there is no such file"));
    const FileWatch watch(path);
    const QString copy = makeCopy(path);
    if (copy.isEmpty())
        return failure(
            tr("the library cannot be copied, to its own folder or to the temporary one"));
    const auto removal = qScopeGuard([&copy] { QFile::remove(copy); });
    if (Result probed = probe(copy, typesInUse); !probed)
        return probed;
    if (!watch.isUnchanged())
        return failure(tr("the library is still being written"));

    Result loaded;
    types = TypeModule([&] { loaded = loadLibrary(copy); });
    if (!loaded)
        return failure(QString::fromStdString(loaded.cause()).replace(copy, path));
    if (types.types().empty()) {
        return failure(tr("the library adds no type. A module needs inspeqt_reflect(), and must "
                          "link the shared Inspeqt::Reflection, not a static one"));
    }
    preferTypes(types.types());
    return {};
}

Result Modules::probe(const QString& library, const QStringList& typesInUse) const
{
    QProcess child;
    child.setStandardOutputFile(QProcess::nullDevice());
    child.start(m_program, QStringList{probeOption, library} + typesInUse, QIODevice::ReadOnly);
    if (!child.waitForStarted())
        return failure(tr("the library cannot be tried out: %1").arg(child.errorString()));
    if (!child.waitForFinished(probeSeconds * 1000)) {
        child.kill();
        child.waitForFinished();
        return failure(tr("the library did not load within %1 seconds").arg(probeSeconds));
    }
    if (child.exitStatus() == QProcess::NormalExit && child.exitCode() == probeSurvived)
        return {};
    const QString cause = tr("the library is half-written, or crashes as it starts");
    const QString lastWords =
        QString::fromLocal8Bit(child.readAllStandardError().right(300)).simplified();
    return failure(lastWords.isEmpty() ? cause : cause + u": "_s + lastWords);
}

void Modules::actAsProbe(const QStringList& arguments)
{
    if (arguments.size() < 3 || arguments[1] != probeOption)
        return;
    // Only a crash matters here. The parent meets any other failure itself, and can word it.
    if (loadLibrary(arguments[2])) {
        for (const QString& name : arguments.sliced(3)) {
            if (const Type* type = findType(name.toStdString()))
                JsonDocument().create(*type);
        }
    }
    std::_Exit(probeSurvived);
}

} // namespace app
