// Updates folds, favourites, problems and editor states when elements move, go or are renamed.

#include "controls/editing.h"
#include "edit/targets/secrets.h"
#include "edit/targets/targetdata.h"
#include "inspector/folding.h"
#include "inspector/inspectorprivate.h"
#include "inspector/propertyview.h"

namespace inspeqt::detail {

namespace {

using EditorStates = std::vector<std::pair<std::string, QVariantHash>>;

/// Takes the editor states from the rows that have moved, and lists them by their new paths.
void takeEditorStates(Row& row, const PathRemap& remap, EditorStates& states)
{
    if (row.hasPath() && !row.editorState.isEmpty()) {
        if (const std::optional<std::string> path = remap.follow(row.id()); path != row.id()) {
            QVariantHash state = std::exchange(row.editorState, {});
            if (path)
                states.emplace_back(*path, std::move(state));
        }
    }
    for (const auto& child : row.children)
        takeEditorStates(*child, remap, states);
}

/// Returns the new keys of the moved element or entry that `row` is in.
std::vector<std::string> remappedKeys(const Row& row, const PathRemap& remap)
{
    const Row* element = nullptr;
    for (const Row* above = &row; above->parent; above = above->parent) {
        if ((above->kind == Row::Kind::Element || above->kind == Row::Kind::Entry)
            && remap.follow(above->id()) != above->id())
            element = above;
    }
    const auto path = element ? remap.follow(element->id()) : std::nullopt;
    if (!path)
        return {};
    const PathStep step = parsePath(*path).back();
    std::vector<std::string> keys = keysOf(*element);
    keys.back() =
        element->kind == Row::Kind::Element ? std::to_string(step.index) : pathText({&step, 1});
    return keys;
}

} // namespace

std::optional<std::string> pathInTarget(const Change& change, const Target& target)
{
    const TargetData& data = *TargetData::of(target);
    if (std::ranges::count(change.targets(), data.prefix.empty() ? target : data.whole) == 0)
        return std::nullopt;
    return pathFrom(pathText(data.prefix), change.path());
}

void InspectorPrivate::followFavorites(const Change& change)
{
    if (change.isPreview() || m_needsRebuild)
        return;
    const std::vector<Target> targets = context.session.targets();
    const auto path = targets.empty() ? std::nullopt : pathInTarget(change, targets.front());
    if (path && change.kind() == ChangeKind::Assign) {
        favoriteTracker.noteAssignment(*path);
        return;
    }
    const Type* container = path ? context.handleAt(*path).contentType() : nullptr;
    if (!container)
        return;
    const PathRemap remap(change, *path, *container);
    typeState().followFavorites(remap);
    favoriteTracker.noteOperation(*path, remap);
    showFavorites();
}

void InspectorPrivate::findFavorites()
{
    // A move that is found now would be followed again when it is announced.
    if (hasUnannouncedChanges() || m_needsRebuild)
        return;
    {
        const auto busy = rows.markBusy();
        std::vector<std::string> favorites = typeState().favorites;
        favoriteTracker.update(context.session, favorites);
        for (const std::string& path : favorites) {
            if (const PropertyHandle value = context.handleAt(path); hasSecretPath(value))
                typeState().secretKeyOwners.insert(value.parent().path());
        }
        typeState().favorites = std::move(favorites);
    }
    showFavorites();
}

void InspectorPrivate::showFavorites()
{
    if (context.favorites != typeState().favorites) {
        context.favorites = typeState().favorites;
        rows.invalidate();
    }
}

void InspectorPrivate::followElements(const Change& change, const std::string& path)
{
    view->editing().cancelBelow(path);
    const Type* container = context.handleAt(path).contentType();
    const Row* current = view->currentRow();
    const bool wasInUse = current && current == view->rowInUse();
    if (wasInUse && current->isWithin(path) && current->id() != path)
        view->setRowInUse(nullptr);
    std::optional<std::string> newPath;
    EditorStates states;
    if (container) {
        const PathRemap remap(change, path, *container);
        view->folding().follow(remap);
        detail::follow(typeState().secretKeyOwners, remap);
        context.marks.follow(remap);
        takeEditorStates(rows.root(), remap, states);
        newPath = remap.follow(current ? current->path() : std::string());
        if (wasInUse)
            rows.addMatch(remappedKeys(*current, remap));
    }
    requestCheck();
    if (container && isKeyed(*container))
        rows.invalidate();
    refresh();
    view->folding().apply();
    for (auto& [id, editorState] : states) {
        if (Row* row = rows.findRow(id))
            row->editorState = std::move(editorState);
    }
    if (!states.empty())
        refresh();
    if (!newPath || newPath->empty())
        return;
    // An entry that has moved has its old path, but a new row.
    Row* moved = view->currentRow();
    if (!moved || moved->path() != *newPath)
        moved = rows.findRow(*newPath);
    if (moved && moved != view->currentRow())
        view->makeCurrent(*moved);
    if (moved && wasInUse)
        view->setRowInUse(moved);
}

} // namespace inspeqt::detail
