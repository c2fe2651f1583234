#include "formats/binding/typedfile.h"

#include "base/failure.h"
#include "edit/targets/targetdata.h"
#include "formats/binding/objectlimit.h"
#include "formats/json/jsonwriter.h"
#include "values/capture.h"
#include "values/propertytraits.h"

#include <algorithm>
#include <new>

namespace inspeqt::detail {

namespace {

/// Each costs another load.
constexpr std::size_t mostRefusals = 100;

void addAll(const ValueTree& tree, TreeNodes& parts)
{
    parts.insert(&tree);
    for (const ValueTree& child : tree.children)
        addAll(child, parts);
}

/// Adds each child of `tree` that is, or holds, something else in `other`.
void addDifferences(const ValueTree& tree, const ValueTree& other, TreeNodes& parts)
{
    if (tree == other)
        return;
    // A setter may have sorted or filtered a container, whose children then match none of the
    // text's.
    const bool mayBeShuffled =
        tree.property && tree.property->hasSetter() && isContainer(*innermostOf(tree).type);
    if (mayBeShuffled || !isSameType(tree.type, other.type)
        || tree.children.size() != other.children.size())
        return addAll(tree, parts);
    parts.insert(&tree);
    for (std::size_t i = 0; i < tree.children.size(); ++i)
        addDifferences(tree.children[i], other.children[i], parts);
}

/// Whether the two differ in nothing but scalars that are no keys.
bool differsOnlyInScalars(const ValueTree& a, const ValueTree& b)
{
    if (a.form != b.form || !isSameType(a.type, b.type) || !isSameMember(a.property, b.property)
        || a.alternative != b.alternative || a.children.size() != b.children.size()
        || (a.form == TreeForm::Reference && a.value != b.value))
        return false;
    for (std::size_t i = 0; i < a.children.size(); ++i) {
        const bool isKey = a.form == TreeForm::Entries && (i % 2 == 0 || !a.type->valueType());
        if (isKey ? a.children[i] != b.children[i]
                  : !differsOnlyInScalars(a.children[i], b.children[i]))
            return false;
    }
    return true;
}

} // namespace

bool runsUserCode(const Type& type)
{
    return std::ranges::any_of(type.properties(), hasSetterOrHook);
}

TypedFile::Instance::Instance(const Type& type)
{
    if (type.kind() != TypeKind::Struct)
        throw Failure(type.name() + " is not a reflected struct or class");
    object = std::make_shared<Value>(type);
    if (!object->isValid())
        throw Failure(type.name() + " is abstract, or has no default constructor");
    target = TargetData::make(object->ref(), object);
}

ValueTree TypedFile::Instance::capture() const
{
    return captureForFile({object->ref().mostDerived()});
}

TypedFile::TypedFile(const Type& type)
    : m_type(type)
    , m_instance(type)
{
}

Result TypedFile::read(JsonValue root, Instance& instance, SourceMap* sourceMap,
                       const JsonTree::Progress& progress) const
{
    for (DocumentReadOptions reading{m_misfits, {}, progress, sourceMap != nullptr};;
         instance = Instance(m_type)) {
        TypedContent content = readTyped(root, m_type, &reading, instance.target);
        Result outcome = loadContent(content, instance.target);
        if (sourceMap)
            *sourceMap = std::move(content.sourceMap);
        if (outcome || !content.outcome || m_misfits == JsonMisfits::Fail
            || outcome.kind() == ResultKind::OutOfMemory)
            return outcome;

        // A setter has refused, so its member is a misfit too.
        Path member = parsePath(outcome.path());
        while (!member.empty()
               && (member.back().kind != PathStep::Kind::Member
                   || reading.refused.contains(pathText(member))))
            member.pop_back();
        if (member.empty())
            return outcome;
        if (reading.refused.size() == mostRefusals) {
            outcome.addWarning({{},
                                "setters refuse more than " + std::to_string(mostRefusals)
                                    + " values, which is too many to pass over",
                                ResultKind::TooLarge});
            return outcome;
        }
        reading.refused.emplace(pathText(member), outcome.cause());
    }
}

Result TypedFile::load(JsonValue root, JsonMisfits misfits, const JsonTree::Progress& progress)
{
    m_misfits = misfits;
    Result outcome = read(root, m_instance, &m_sourceMap, progress);
    if (!outcome)
        return outcome;
    try {
        m_loaded = m_instance.capture();
    } catch (const Failure& failure) {
        // If a getter throws, nothing is known to be as it was loaded; saving will tell of it.
        if (failure.kind() != ResultKind::OutOfMemory)
            return outcome;
        throw;
    }
    startTracking(m_sourceMap, m_loaded);
    m_sourceMap.link(m_loaded);
    return outcome;
}

void TypedFile::follow(const Change& change)
{
    m_follower.follow(m_sourceMap, change, target());
}

/// What the text leaves out or spells otherwise was right when it was loaded. After an edit it may
/// not be: a setter may have clamped it by the edited value, or given it another default.
TreeNodes TypedFile::partsLostIn(const std::string& text, const ValueTree& tree) const
{
    TreeNodes lost;
    const Result compared = tryRun([&] {
        const JsonTree json(text);
        Instance instance(m_type);
        if (const Result outcome = read(json.root(), instance, nullptr, nullptr); !outcome)
            throw Failure(outcome);
        addDifferences(tree, instance.capture(), lost);
    });
    if (compared.kind() == ResultKind::OutOfMemory)
        throw std::bad_alloc();
    if (!compared)
        addAll(tree, lost);
    return lost;
}

std::string TypedFile::textOf(const ValueTree& tree, Result& warnings) const
{
    SourceMap sourceMap = m_sourceMap;
    bool hasMovedElements = m_follower.hasMovedElements();
    const bool isEdited = tree != m_loaded;
    if (sourceMap.structure().hasTrackedArrays && (sourceMap.structure().isRearranged || isEdited))
        hasMovedElements = matchArrays(sourceMap, tree) || hasMovedElements;
    std::string text = writeJson(typedDocument(tree, sourceMap, {}, warnings));
    if (!sourceMap.json || !isEdited)
        return text;
    // Edits of scalars alone read back as written, unless user code runs.
    if (!hasMovedElements && !m_sourceMap.structure().isRearranged
        && !mayOwnProperty(m_type, hasSetterOrHook) && differsOnlyInScalars(tree, m_loaded))
        return text;
    const TreeNodes lost = partsLostIn(text, tree);
    if (lost.empty())
        return text;
    warnings = {};
    return writeJson(typedDocument(tree, sourceMap, lost, warnings));
}

std::string TypedFile::text(Result& warnings) const
{
    const ValueTree tree = m_instance.capture();
    std::string text = textOf(tree, warnings);
    // Past the limit the text would not load again. Reading it tells for sure, and then throws.
    if (!tryRun([&] { ObjectLimit(ObjectLimit::Use::Document).addTree(tree); })) {
        const DocumentReadOptions reading{m_misfits, {}, nullptr, false};
        readTyped(JsonTree(text).root(), m_type, &reading);
    }
    return text;
}

} // namespace inspeqt::detail
