#include "expression/evaluate.h"

#include "expression/decimal.h"
#include "expression/operand.h"
#include "expression/walk.h"
#include "types/access.h"
#include "types/failure.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

using Kind = Expression::Kind;

/// Gives whatever `work` throws the column of `node`, unless it has one.
template <class Work>
auto at(const Expression& node, const Work& work)
{
    try {
        return work();
    } catch (const ExpressionError&) {
        throw;
    } catch (...) {
        throw ExpressionError(node.column, currentFailure({}).cause());
    }
}

/// A condition may spell a property as its member is spelled in the class.
const Property* findMember(const Type& type, std::string_view name)
{
    if (const Property* property = type.findProperty(name))
        return property;
    if (name.starts_with("m_"))
        return type.findProperty(name.substr(2));
    return name.ends_with('_') ? type.findProperty(name.substr(0, name.size() - 1)) : nullptr;
}

struct Member
{
    const Property* property = nullptr;
    ObjectRef object;
};

Member findMember(ObjectRef object, std::string_view name)
{
    if (!object)
        return {};
    if (const Property* property = findMember(*object.type(), name))
        return {property, object};
    const ObjectRef whole = object.mostDerived();
    return {findMember(*whole.type(), name), whole};
}

/// Whether `scope` names the enum, or the class or namespace round it.
bool isScopeOf(std::string_view scope, const Type& enumType)
{
    return ("::" + enumType.name() + "::").find("::" + std::string(scope) + "::")
        != std::string::npos;
}

std::optional<Operand> findEnumerator(std::string_view name, const Type* expected)
{
    const Type* type = expected;
    if (const std::size_t split = name.rfind("::"); split != std::string_view::npos) {
        if (!expected || !isScopeOf(name.substr(0, split), *expected))
            type = findType(name.substr(0, split));
        name.remove_prefix(split + 2);
    }
    if (!type)
        return std::nullopt;
    for (const Enumerator& enumerator : type->enumerators()) {
        if (enumerator.name != name)
            continue;
        const Integer value = minimumOf(*type).isNegative
            ? Integer::fromSigned(enumerator.value)
            : Integer{false, static_cast<std::uint64_t>(enumerator.value)};
        return Operand{Number(value), type};
    }
    return std::nullopt;
}

/// The enum whose bare enumerators may stand beside this operand, even while it is unset.
const Type* enumBeside(const Operand& operand)
{
    const ObjectRef* object = std::get_if<ObjectRef>(&operand.value);
    if (!object || !isHolder(*object->type()))
        return operand.enumType;
    const Type* held = object->type()->elementType();
    return held && held->kind() == TypeKind::Enum ? held : operand.content().enumType;
}

bool isComparison(Operator op)
{
    return op >= Operator::Less && op <= Operator::NotEqual;
}

bool isBitwise(Operator op)
{
    return op == Operator::Complement || (op >= Operator::BitAnd && op <= Operator::BitOr);
}

PathStep stepFor(const Operand& key)
{
    if (const std::string* text = std::get_if<std::string>(&key.value))
        return {PathStep::Kind::String, *text, 0};
    const Number number = key.toNumber();
    const Integer* integer = std::get_if<Integer>(&number);
    if (integer && !integer->isNegative && integer->magnitude <= SIZE_MAX)
        return PathStep::element(static_cast<std::size_t>(integer->magnitude));
    return {PathStep::Kind::Literal, integer ? integer->text() : decimalText(toDouble(number)), 0};
}

class Evaluator
{
public:
    Evaluator(ObjectRef owner, Arithmetic arithmetic)
        : m_owner(owner)
        , m_arithmetic(arithmetic)
    {
    }

    bool truth(const Expression& node)
    {
        return at(node, [&] { return evaluate(node).toBool(); });
    }

    Number number(const Expression& node)
    {
        return at(node, [&] { return evaluate(node).toNumber(); });
    }

private:
    /// `expected` is the enum in which a bare name is looked for.
    Operand evaluate(const Expression& node, const Type* expected = nullptr)
    {
        return at(node, [&] { return dispatch(node, expected); });
    }

    Operand dispatch(const Expression& node, const Type* expected)
    {
        switch (node.kind) {
        case Kind::Null:
            break;
        case Kind::Bool:
            return {node.integer != 0};
        case Kind::Integer:
            return {Number(Integer{false, node.integer})};
        case Kind::Real:
            return {Number(node.real)};
        case Kind::String:
            return {node.text};
        case Kind::Name:
            return named(node.text, expected);
        case Kind::Member:
            return member(node);
        case Kind::Index:
            return indexed(node);
        case Kind::Call:
        case Kind::MemberCall:
            return called(node);
        case Kind::Unary:
            return unary(node, expected);
        case Kind::Binary:
            return binary(node, expected);
        case Kind::Conditional:
            return evaluate(node.operands[truth(node.operands[0]) ? 1 : 2], expected);
        }
        return {nullptr};
    }

    Operand named(const std::string& name, const Type* expected)
    {
        if (const Member found = findMember(m_owner, name); found.property)
            return read(found);
        if (std::optional<Operand> enumerator = findEnumerator(name, expected))
            return std::move(*enumerator);
        if (const std::optional<double> constant = findConstant(name))
            return {Number(*constant)};
        if (name == "None")
            return {nullptr};
        if (name == "this" && m_owner)
            return {m_owner};

        const std::string quoted = '"' + name + '"';
        if (!m_owner)
            throw Failure(quoted + " is not a number");
        if (expected)
            throw Failure(quoted + " is neither a property nor a value of " + expected->name());
        throw Failure(m_owner.type()->name() + " has no property " + quoted);
    }

    Operand read(const Member& found)
    {
        const Property& property = *found.property;
        Operand operand = Operand::of(readProperty(property, ownerAddress(property, found.object),
                                                   View::Shown, m_temporaries.emplace_front()));
        if (property.type().kind() == TypeKind::Integer) {
            if (const auto name = property.metadata().value("BitmaskEnum"); !name.empty())
                operand.enumType = findType(name);
        }
        return operand;
    }

    ObjectRef objectOf(const Expression& node, const char* wanted)
    {
        const Operand operand = evaluate(node).content();
        if (const ObjectRef* object = std::get_if<ObjectRef>(&operand.value))
            return *object;
        throw Failure(operand.description() + " has no " + wanted);
    }

    Operand member(const Expression& node)
    {
        const ObjectRef object = objectOf(node.operands[0], "members");
        const Member found = findMember(object, node.text);
        if (!found.property)
            throw Failure(object.type()->name() + " has no property \"" + node.text + '"');
        return read(found);
    }

    Operand indexed(const Expression& node)
    {
        const ObjectRef object = objectOf(node.operands[0], "elements");
        const Type* key = object.type()->keyType();
        const PathStep step =
            stepFor(evaluate(node.operands[1], key && key->kind() == TypeKind::Enum ? key : nullptr)
                        .content());
        return Operand::of(m_trails.emplace_front(walk(Root{object}, {&step, 1})).value());
    }

    Operand called(const Expression& node)
    {
        const std::string& name = node.text;
        if (name == "length" || name == "size" || name == "empty") {
            if (node.operands.size() != 1)
                throw Failure('"' + name + "\" takes one container or string");
            const std::size_t length = evaluate(node.operands[0]).length();
            return name == "empty" ? Operand{length == 0} : Operand{Number(Integer{false, length})};
        }
        if (node.kind == Kind::MemberCall || !isMathsFunction(name))
            throw Failure("there is no function \"" + name + '"');
        std::vector<Number> arguments;
        arguments.reserve(node.operands.size());
        for (const Expression& argument : node.operands)
            arguments.push_back(number(argument));
        return {callMathsFunction(name, arguments, m_arithmetic)};
    }

    Operand unary(const Expression& node, const Type* expected)
    {
        if (node.op == Operator::Not)
            return {!truth(node.operands[0])};
        const Operand operand = evaluate(node.operands[0], expected);
        return {calculate(node.op, operand.toNumber()),
                isBitwise(node.op) ? enumBeside(operand) : nullptr};
    }

    Operand binary(const Expression& node, const Type* expected)
    {
        const std::vector<Expression>& sides = node.operands;
        if (node.op == Operator::And)
            return {truth(sides[0]) && truth(sides[1])};
        if (node.op == Operator::Or)
            return {truth(sides[0]) || truth(sides[1])};

        // In `Fast == mode`, the right side tells what the left one means.
        const std::size_t first = isOnlyNames(sides[0]) && !isOnlyNames(sides[1]) ? 1 : 0;
        Operand values[2];
        values[first] = evaluate(sides[first], expected);
        const Type* beside = enumBeside(values[first]);
        values[1 - first] = evaluate(sides[1 - first], beside ? beside : expected);

        if (isComparison(node.op))
            return {compareOperands(node.op, values[0], values[1])};
        return {calculate(node.op, values[0].toNumber(), values[1].toNumber(), m_arithmetic),
                isBitwise(node.op) ? beside : nullptr};
    }

    /// True for `Fast` and `~(Read | Write)`, where those are no properties.
    bool isOnlyNames(const Expression& node) const
    {
        if (node.kind == Kind::Name)
            return !findMember(m_owner, node.text).property;
        return isBitwise(node.op)
            && std::all_of(node.operands.begin(), node.operands.end(),
                           [this](const Expression& operand) { return isOnlyNames(operand); });
    }

    ObjectRef m_owner;
    Arithmetic m_arithmetic;
    /// Operands borrow from these.
    std::forward_list<Value> m_temporaries;
    std::forward_list<Trail> m_trails;
};

} // namespace

bool evaluateTruth(const Expression& tree, ObjectRef owner)
{
    return Evaluator(owner, Arithmetic::Program).truth(tree);
}

Number evaluateNumber(const Expression& tree, ObjectRef owner, Arithmetic arithmetic)
{
    return Evaluator(owner, arithmetic).number(tree);
}

} // namespace inspeqt::detail
