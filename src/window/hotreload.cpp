#include "window/hotreload.h"

#include "document/modules.h"
#include "window/documentview.h"

namespace app {

using namespace inspeqt;

namespace {

/// A document on its way from the old types to the new ones.
struct Migration
{
    DocumentView* view = nullptr;
    Snapshot snapshot;
    /// Not open unless the module concerns it.
    Document successor;
};

bool mayUseTypes(const Document& document)
{
    return document.isOpen()
        && (document.content().type() || !document.content().unknownType().isEmpty()
            || !document.options().type.isEmpty());
}

/// Whether the document may use one of the types. The others are not reloaded, and keep their undo
/// history. A name that only happens to be in the text does no harm.
bool isConcerned(const Migration& migration, const std::vector<const Type*>& types)
{
    const Type* own = migration.view->document().content().type();
    return !own || std::ranges::any_of(types, [&](const Type* type) {
        const std::string shortName = type->name().substr(type->name().rfind(':') + 1);
        const std::string& text = migration.snapshot.file.text;
        return type == own || text.find(type->name() + '"') != std::string::npos
            || text.find('"' + shortName + '"') != std::string::npos;
    });
}

Result about(const DocumentView& view, const Result& outcome)
{
    return Result::failure(outcome.kind(), view.title().toStdString(), outcome.message());
}

} // namespace

Result reloadModule(Modules& modules, const QString& path, const std::vector<DocumentView*>& views)
{
    std::vector<Migration> migrations;
    QStringList typesInUse;
    for (DocumentView* view : views) {
        if (!mayUseTypes(view->document()))
            continue;
        view->editor().commitPendingEdit();
        Migration& migration = migrations.emplace_back();
        migration.view = view;
        if (const Result taken = view->document().takeSnapshot(migration.snapshot); !taken)
            return about(*view, taken);
        if (const Type* type = view->document().content().type())
            typesInUse += QString::fromStdString(type->name());
    }

    Result reloaded = modules.reload(path, typesInUse, [&](const std::vector<const Type*>& types) {
        for (Migration& migration : migrations) {
            if (!isConcerned(migration, types))
                continue;
            if (const Result made = migration.successor.restore(std::move(migration.snapshot));
                !made)
                return about(*migration.view, made);
        }
        return Result();
    });
    if (!reloaded)
        return reloaded;
    for (Migration& migration : migrations) {
        if (migration.successor.isOpen())
            migration.view->setDocument(std::move(migration.successor), {}, migration.view->work());
    }
    // The new types may be what a file that failed to open was waiting for.
    for (DocumentView* view : views) {
        if (!view->document().isOpen() && !view->document().path().isEmpty())
            view->reload();
    }
    return reloaded;
}

} // namespace app
