#include "formats/binding/referencecheck.h"

#include "base/failure.h"
#include "base/names.h"
#include "formats/binding/typedjson.h"
#include "types/layout.h"
#include "values/text/scalartext.h"

namespace inspeqt::detail {

void ReferenceCheck::noteRenaming(Path owner, const std::string& formerName,
                                  const std::string& name)
{
    m_renamed.emplace(pathText(withStep(std::move(owner), PathStep::member(formerName))), name);
}

void ReferenceCheck::resolveAll(ValueTree& root, ReadingLog& log, ReadingLog::Severity severity)
{
    for (auto& [where, json] : m_references) {
        try {
            const ValueTree* tree = &root;
            for (const PathStep& step : parsePath(json.string()))
                tree = tree ? child(innermostOf(*tree), step) : nullptr;
        } catch (const Failure& failure) {
            log.path = std::move(where);
            m_broken.insert(json.string());
            log.report(severity, json,
                       excerpt(json.string()) + " leads nowhere: " + failure.what());
        }
    }
    if (!m_renamed.empty() || !m_broken.empty())
        rewritePaths(root);
}

void ReferenceCheck::rewritePaths(ValueTree& tree) const
{
    for (ValueTree& child : tree.children)
        rewritePaths(child);
    const std::string* text = tree.referencePath();
    if (text && m_broken.contains(*text)) {
        tree.form = TreeForm::Keep;
        tree.value = {};
    } else if (text) {
        Path path = parsePath(*text);
        for (std::size_t i = 0; i < path.size(); ++i) {
            const auto found = m_renamed.find(pathText(std::span(path).first(i + 1)));
            if (found != m_renamed.end())
                path[i] = PathStep::member(found->second);
        }
        tree.value = Value::of(pathText(path));
    }
}

const ValueTree* ReferenceCheck::child(const ValueTree& tree, const PathStep& step)
{
    const bool isName = step.kind == PathStep::Kind::Member || step.kind == PathStep::Kind::String;
    if (tree.form == TreeForm::None)
        throw Failure("a value on the way is null");

    if (tree.form == TreeForm::Elements && step.kind == PathStep::Kind::Index) {
        if (step.index >= tree.children.size())
            throw Failure("the array has " + counted(tree.children.size(), "element", "elements"));
        return &tree.children[step.index];
    }
    if (tree.form == TreeForm::Members && isName) {
        const Property* property = findStoredProperty(*tree.type, step.text);
        if (!property)
            throw Failure(tree.type->name() + " has no property " + excerpt(step.text));
        for (const ValueTree& member : tree.children) {
            if (member.property == property)
                return &member;
        }
    }
    // Keys of other types have more than one spelling.
    if (tree.form == TreeForm::Entries && isName && tree.type->kind() == TypeKind::Map
        && tree.type->keyType()->kind() == TypeKind::String) {
        auto& values = m_maps[&tree];
        for (std::size_t i = 2 * values.size(); i < tree.children.size(); i += 2)
            values.emplace(loadString(tree.children[i].value.ref()), &tree.children[i + 1]);
        const auto found = values.find(step.text);
        if (found == values.end())
            throw Failure("the map has no key " + excerpt(step.text));
        return found->second;
    }
    return nullptr;
}

} // namespace inspeqt::detail
