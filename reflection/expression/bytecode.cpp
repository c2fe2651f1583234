#include "expression/bytecode.h"

namespace inspeqt::detail {
namespace {

using Code = Instruction::Code;
using Kind = Expression::Kind;

struct Compiler
{
    void put(const Expression& node)
    {
        switch (node.kind) {
        case Kind::Null:
            return putConstant(node, {nullptr});
        case Kind::Bool:
            return putConstant(node, {node.integer != 0});
        case Kind::Integer:
            return putConstant(node, {Number(Integer{false, node.integer})});
        case Kind::Real:
            return putConstant(node, {Number(node.real)});
        case Kind::String:
            return putConstant(node, {node.text});
        case Kind::Name:
            return putNode(Code::Name, node);
        case Kind::Member:
            return putNode(Code::Member, node);
        case Kind::Index:
            return putNode(Code::Index, node);
        case Kind::Call:
            return putNode(Code::Call, node);
        case Kind::MemberCall:
            putNode(Code::MemberCall, node);
            --program.code.back().count;
            return;
        case Kind::Unary:
            return putNode(Code::Unary, node);
        case Kind::Binary:
            return node.op == Operator::And || node.op == Operator::Or
                ? putLogical(node)
                : putNode(Code::Binary, node);
        case Kind::Conditional:
            return putConditional(node);
        case Kind::Braces:
            return putNode(Code::Braces, node);
        case Kind::Field:
            return putNode(Code::Field, node);
        case Kind::Assign:
            return putAssignment(node);
        case Kind::Sequence:
            return putSequence(node);
        }
    }

    std::size_t add(Code code, const Expression& node, std::size_t index = 0, std::size_t count = 0)
    {
        program.code.push_back({code, node.op, index, count, node.column});
        return program.code.size() - 1;
    }

    void patchJump(std::size_t jump) { program.code[jump].index = program.code.size(); }

    void putConstant(const Expression& node, Operand constant)
    {
        add(Code::Constant, node, program.constants.size());
        program.constants.push_back(std::move(constant));
    }

    /// The operands from left to right, and then the instruction that takes them.
    void putNode(Code code, const Expression& node)
    {
        for (const Expression& operand : node.operands)
            put(operand);
        add(code, node, program.names.size(), node.operands.size());
        program.names.push_back(node.text);
    }

    void putLogical(const Expression& node)
    {
        put(node.operands[0]);
        const std::size_t decided = add(Code::ShortCircuit, node);
        put(node.operands[1]);
        add(Code::Truth, node);
        patchJump(decided);
    }

    void putConditional(const Expression& node)
    {
        put(node.operands[0]);
        const std::size_t otherwise = add(Code::JumpUnless, node);
        put(node.operands[1]);
        const std::size_t end = add(Code::Jump, node);
        patchJump(otherwise);
        put(node.operands[2]);
        patchJump(end);
    }

    void putAssignment(const Expression& node)
    {
        const Expression& target = node.operands[0];
        if (target.kind == Kind::Index && node.op == Operator::None)
            putNode(Code::Slot, target);
        else if (target.kind == Kind::Name || target.kind == Kind::Member
                 || target.kind == Kind::Index || target.kind == Kind::Conditional)
            put(target);
        else
            throw ExpressionError(node.column, "only a property or a part of one can be assigned");
        put(node.operands[1]);
        add(Code::Assign, node, 0, node.integer == 0 ? 0 : 1);
    }

    void putSequence(const Expression& node)
    {
        for (const Expression& statement : node.operands) {
            put(statement);
            if (&statement != &node.operands.back())
                add(Code::Drop, statement);
        }
    }

    Program program;
};

} // namespace

Program compile(const Expression& tree)
{
    Compiler compiler;
    compiler.put(tree);
    return std::move(compiler.program);
}

} // namespace inspeqt::detail
