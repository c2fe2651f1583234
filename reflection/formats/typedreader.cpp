#include "formats/typedjson.h"

#include "expression/capture.h"
#include "expression/scalartext.h"
#include "formats/jsonreading.h"
#include "formats/referencecheck.h"
#include "types/access.h"
#include "types/failure.h"
#include "types/layout.h"
#include "types/names.h"

#include <algorithm>
#include <unordered_set>

namespace inspeqt::detail {

namespace {

using Form = ValueTree::Form;

class Reader
{
public:
    explicit Reader(const DocumentReading* document)
        : m_document(document)
    {
    }

    TypedContent readDocument(JsonValue root, const Type& type)
    {
        TypedContent content;
        content.tree = read(root, type, content.origin);
        checkReferences(content.tree);
        if (!m_renamed.empty() || !m_deadEnds.empty())
            mendReferences(content.tree);

        const auto fault =
            std::find_if(m_problems.begin(), m_problems.end(), [](const auto& entry) {
                return entry.second.severity == Severity::Fault;
            });
        if (fault != m_problems.end()) {
            content.outcome = fault->second.report;
            m_problems.erase(fault);
        }
        for (const auto& [offset, problem] : m_problems)
            content.outcome.addWarning(problem.report.message());
        return content;
    }

private:
    enum class Severity { Warning, Fault };

    struct Problem
    {
        Severity severity;
        Result report;
    };

    /// A member of an object, matched with its property.
    struct Claim
    {
        std::size_t order;
        bool isByFormerName;
        const Property* property;
        JsonValue json;
    };

    void report(Severity severity, JsonValue json, const std::string& cause)
    {
        if (severity == Severity::Fault)
            ++m_faultCount;
        const std::string placed = cause + " (line " + std::to_string(json.line()) + ")";
        m_problems.emplace(json.offset(),
                           Problem{severity, Result::failure(pathText(m_path), placed)});
    }

    void reportAt(PathStep step, Severity severity, JsonValue json, const std::string& cause)
    {
        m_path.push_back(std::move(step));
        report(severity, json, cause);
        m_path.pop_back();
    }

    bool keepsMisfits() const { return m_document && m_document->misfits == JsonMisfits::Keep; }

    /// Reports a fault and goes on, so that one pass finds them all.
    ValueTree read(JsonValue json, const Type& type, Origin& origin)
    {
        const std::size_t depth = m_path.size();
        if (!origin.json)
            origin.json = json;
        if (m_document && m_document->progress
            && (json.offset() > m_reported ? json.offset() - m_reported
                                           : m_reported - json.offset())
                >= JsonTree::progressInterval) {
            m_reported = json.offset();
            m_document->progress(m_reported);
        }
        try {
            return readOrThrow(json, type, origin);
        } catch (const std::runtime_error& failure) {
            m_path.resize(depth);
            report(Severity::Fault, json, failure.what());
            return ValueTree::of(Form::Keep, type);
        }
    }

    ValueTree readAt(PathStep step, JsonValue json, const Type& type, Origin& origin)
    {
        m_path.push_back(std::move(step));
        ValueTree tree = read(json, type, origin);
        m_path.pop_back();
        return tree;
    }

    ValueTree readOrThrow(JsonValue json, const Type& type, Origin& origin)
    {
        if (type.kind() == TypeKind::Struct || isContainer(type)) {
            origin.changeParts().type = &type;
            origin.changeParts().container = json;
        }
        switch (type.kind()) {
        case TypeKind::Opaque:
            expect(json, JsonKind::Null, "null, since " + type.name() + " is not reflected");
            return ValueTree::of(Form::Keep, type);
        case TypeKind::Struct:
            return readStruct(json, type, origin);
        case TypeKind::Array:
            return readArray(json, type, origin);
        case TypeKind::Map:
        case TypeKind::Set:
            return readEntries(json, type, origin);
        case TypeKind::Variant:
            return readVariant(json, type, origin);
        case TypeKind::Optional:
        case TypeKind::Pointer:
            return readNullable(json, type, origin);
        default:
            return ValueTree::scalar(scalarOf(json, type));
        }
    }

    ValueTree readStruct(JsonValue json, const Type& type, Origin& origin)
    {
        expect(json, JsonKind::Object, "an object");
        ValueTree tree = ValueTree::of(Form::Members, type);
        const Claim* taken = nullptr;
        const std::vector<Claim> claims = claimsOn(json, type, origin);
        for (const Claim& claim : claims) {
            const std::string& name = memberKey(type, *claim.property);
            if (taken && taken->property == claim.property) {
                if (claim.isByFormerName && !taken->isByFormerName)
                    keep(claim.json, origin,
                         "it is a former name of " + name + ", which is given too");
                else
                    reportRepeat(PathStep::member(name), claim.json);
                continue;
            }
            taken = &claim;
            if (claim.isByFormerName)
                noteRenaming(userKey(claim.json), name);
            Origin below;
            if (std::optional<ValueTree> member = readMember(name, claim, below))
                tree.children.push_back(std::move(*member));
            if (m_document)
                origin.changeParts().children.emplace(name, std::move(below));
        }
        return tree;
    }

    /// Empty for a misfit that the text keeps.
    std::optional<ValueTree> readMember(const std::string& name, const Claim& claim, Origin& origin)
    {
        const std::size_t faults = m_faultCount;
        const std::size_t references = m_references.size();
        m_path.push_back(PathStep::member(name));
        ValueTree tree = read(claim.json, claim.property->type(), origin);
        tree.property = claim.property;
        if (keepsMisfits() && !m_document->refused.empty()) {
            const auto refusal = m_document->refused.find(pathText(m_path));
            if (refusal != m_document->refused.end())
                report(Severity::Fault, claim.json, refusal->second);
        }
        m_path.pop_back();
        if (m_faultCount == faults || !keepsMisfits())
            return tree;

        for (auto problem = m_problems.lower_bound(claim.json.offset());
             problem != m_problems.end() && problem->first < claim.json.endOffset(); ++problem)
            problem->second.severity = Severity::Warning;
        m_faultCount = faults;
        m_references.resize(references);
        origin = Origin();
        origin.json = claim.json;
        return std::nullopt;
    }

    /// In the order of declaration, so that setters run alike however the file is sorted.
    std::vector<Claim> claimsOn(JsonValue object, const Type& type, Origin& origin)
    {
        std::vector<Claim> claims;
        bool isNamed = false;
        for (const JsonValue member : object) {
            const std::string key = member.key();
            if ((m_document && member.isOverridden()) || key == "$schema" || key == "$comment") {
                origin.changeParts().kept.push_back(member);
            } else if (key == keyword::type) {
                if (std::exchange(isNamed, true))
                    throw Failure(R"("$type" is given twice)");
                checkTypeName(keywordText(member), type);
            } else if (key == keyword::reference) {
                throw Failure(R"(a value is stored here, so "$ref" cannot stand for it)");
            } else {
                const std::string name = userKey(member);
                const Property* property = findStoredProperty(type, name);
                if (!property)
                    keep(member, origin, type.name() + " has no such property");
                else if (const char* why = whyNotStored(*property))
                    keep(member, origin, why + std::string(", so this is not read"));
                else
                    claims.push_back({orderOf(type, *property), name != memberKey(type, *property),
                                      property, member});
            }
        }
        std::sort(claims.begin(), claims.end(), [](const Claim& a, const Claim& b) {
            return std::tuple(a.order, a.isByFormerName, a.json.offset())
                < std::tuple(b.order, b.isByFormerName, b.json.offset());
        });
        return claims;
    }

    std::size_t orderOf(const Type& type, const Property& property)
    {
        auto& order = m_orders[&type];
        if (order.empty()) {
            for (const Property& each : type.properties())
                order.emplace(&each, order.size());
        }
        return order[&property];
    }

    void keep(JsonValue member, Origin& origin, const std::string& cause)
    {
        origin.changeParts().kept.push_back(member);
        reportAt(PathStep::member(member.key()), Severity::Warning, member, cause);
    }

    void reportRepeat(PathStep step, JsonValue json)
    {
        reportAt(std::move(step), Severity::Fault, json, "it is given twice; remove one");
    }

    ValueTree readArray(JsonValue json, const Type& type, Origin& origin)
    {
        expect(json, JsonKind::Array, "an array");
        const std::size_t size = json.size();
        if (const std::size_t fixed = fixedSizeOf(type); fixed != 0 && size != fixed) {
            throw Failure("expected " + counted(fixed, "element", "elements") + ", found "
                          + std::to_string(size));
        }
        ValueTree tree = ValueTree::of(Form::Elements, type);
        tree.children.reserve(size);
        for (const JsonValue element : json) {
            const std::size_t index = tree.children.size();
            Origin below;
            tree.children.push_back(
                readAt(PathStep::element(index), element, *type.elementType(), below));
            if (m_document)
                origin.changeParts().elements.push_back(std::move(below));
        }
        return tree;
    }

    /// 0 if the size can change, or only the object itself can tell it.
    std::size_t fixedSizeOf(const Type& type)
    {
        if (shapeOf(type).array->insert)
            return 0;
        const auto [found, isNew] = m_fixedSizes.emplace(&type, 0);
        if (isNew) {
            if (const Value sample(type); sample.isValid())
                found->second = containerSize(sample.ref());
        }
        return found->second;
    }

    ValueTree readEntries(JsonValue json, const Type& type, Origin& origin)
    {
        const bool isMap = type.kind() == TypeKind::Map;
        const bool mayBeObject = isMap && type.keyType()->kind() == TypeKind::String;
        if (!mayBeObject || json.kind() != JsonKind::Object)
            expect(json, JsonKind::Array, mayBeObject ? "an object" : "an array");

        ValueTree tree = ValueTree::of(Form::Entries, type);
        std::unordered_set<std::string> seen;
        std::map<std::string, std::vector<JsonValue>> repeats;
        std::size_t position = 0;
        for (const JsonValue entry : json) {
            if (m_document && entry.isOverridden()) {
                repeats[userKey(entry)].push_back(entry);
                continue;
            }
            const std::size_t faults = m_faultCount;
            Origin inKey;
            JsonValue value = entry;
            ValueTree key;
            if (json.kind() == JsonKind::Object) {
                key = ValueTree::scalar(makeString(*type.keyType(), userKey(entry)));
            } else if (isMap && (entry.kind() != JsonKind::Array || entry.size() != 2)) {
                report(Severity::Fault, entry, "expected a pair, as in [key, value]");
            } else {
                key = readAt({PathStep::Kind::Position, {}, position},
                             isMap ? *entry.begin() : entry, *type.keyType(), inKey);
                if (isMap)
                    value = *++entry.begin();
            }
            ++position;
            if (m_faultCount != faults)
                continue;

            const PathStep step = stepTo(key);
            if (seen.insert(step.text).second) {
                addEntry(tree, origin, step, std::move(key),
                         {step.text, value == entry ? JsonValue() : entry, std::move(inKey), {}},
                         value);
            } else if (isMap) {
                reportRepeat(step, entry);
            } else {
                reportAt(step, Severity::Warning, entry, "it is repeated, and counts once");
                repeats[step.text].push_back(entry);
            }
        }
        for (auto& [name, entries] : repeats) {
            if (const auto& entry = origin.child(name).entry)
                entry->repeats = std::move(entries);
        }
        return tree;
    }

    /// A key may leave members out, and still be the same key as one that gives them.
    static PathStep stepTo(const ValueTree& key)
    {
        if (key.form != Form::Members)
            return entryStep(key);
        try {
            const Value whole = makeKey(key);
            return entryStep(captureForFile({whole.ref()}));
        } catch (const Failure&) {
            return entryStep(key); // One that holds a reference cannot be made yet.
        }
    }

    void addEntry(ValueTree& container, Origin& outer, const PathStep& step, ValueTree key,
                  Origin::Entry entry, JsonValue value)
    {
        Origin origin;
        container.children.push_back(std::move(key));
        if (const Type* mapped = container.type->valueType())
            container.children.push_back(readAt(step, value, *mapped, origin));
        else
            origin = std::exchange(entry.key, {});
        if (m_document) {
            origin.entry = std::make_shared<Origin::Entry>(std::move(entry));
            outer.changeParts().children.emplace(step.text, std::move(origin));
        }
    }

    ValueTree readVariant(JsonValue json, const Type& type, Origin& origin)
    {
        const std::string keys = R"("$type" and "$value")";
        expect(json, JsonKind::Object, "an object with " + keys);
        const JsonValue name = json.find(keyword::type);
        const JsonValue value = json.find(keyword::value);
        if (!name || !value)
            throw Failure("a variant needs " + keys);
        expectOnly(json, 2, keys);
        const std::size_t index = findAlternative(type, keywordText(name));
        return ValueTree::held(type, read(value, *type.alternatives()[index], origin), index);
    }

    ValueTree readNullable(JsonValue json, const Type& type, Origin& origin)
    {
        if (json.kind() == JsonKind::Null)
            return ValueTree::of(Form::None, type);
        if (isReference(type)) {
            if (const JsonValue path = json.find(keyword::reference)) {
                expectOnly(json, 1, R"("$ref")");
                std::string text = checkedPath(keywordText(path));
                m_references.emplace_back(m_path, path);
                return ValueTree::reference(type, std::move(text));
            }
            if (shapeOf(type).holder->ownership != Ownership::Shared)
                mismatch(json, R"({"$ref": "path"} or null)");
        }
        const Type& element = *type.elementType();
        if (isHolder(element) || element.kind() == TypeKind::Opaque) {
            if (const JsonValue inner = json.find(keyword::value); inner && json.size() == 1)
                return ValueTree::held(type, read(inner, element, origin));
        }
        const Type& content = pointeeType(json, type);
        if (!namesContentOutside(type, content))
            return ValueTree::held(type, read(json, content, origin));
        const JsonValue inner = json.find(keyword::value);
        if (!inner || json.size() != 2)
            throw Failure(R"(this object must hold "$type" and "$value" and nothing else)");
        return ValueTree::held(type, read(inner, content, origin));
    }

    void checkReferences(const ValueTree& root)
    {
        ReferenceCheck check(root);
        for (auto& [where, json] : m_references) {
            try {
                check.follow(parsePath(json.string()));
            } catch (const Failure& failure) {
                m_path = std::move(where);
                m_deadEnds.insert(json.string());
                report(keepsMisfits() ? Severity::Warning : Severity::Fault, json,
                       excerpt(json.string()) + " leads nowhere: " + failure.what());
            }
        }
    }

    void noteRenaming(std::string formerName, const std::string& name)
    {
        m_path.push_back(PathStep::member(std::move(formerName)));
        m_renamed.emplace(pathText(m_path), name);
        m_path.pop_back();
    }

    /// An old file's references go by its former names too. One that leads nowhere is not set.
    void mendReferences(ValueTree& tree) const
    {
        for (ValueTree& child : tree.children)
            mendReferences(child);
        const std::string* text = tree.referencePath();
        if (text && m_deadEnds.contains(*text)) {
            tree.form = Form::Keep;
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

    const DocumentReading* m_document;
    std::size_t m_reported = 0;
    Path m_path;
    /// By their place in the text.
    std::multimap<std::size_t, Problem> m_problems;
    std::size_t m_faultCount = 0;
    /// Each pointer, and its "$ref".
    std::vector<std::pair<Path, JsonValue>> m_references;
    std::unordered_set<std::string> m_deadEnds;
    /// From the path of a member that came by a former name, to its name.
    std::unordered_map<std::string, std::string> m_renamed;
    std::unordered_map<const Type*, std::unordered_map<const Property*, std::size_t>> m_orders;
    std::unordered_map<const Type*, std::size_t> m_fixedSizes;
};

} // namespace

TypedContent readTyped(JsonValue root, const Type& type, const DocumentReading* document)
{
    return Reader(document).readDocument(root, type);
}

} // namespace inspeqt::detail
