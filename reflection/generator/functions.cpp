// Reads what follows IQ_FUNCTION.

#include "generator/members.h"
#include "types/specifierkeys.h"

#include <algorithm>

namespace inspeqt::generator {
namespace {

/// The words that are not qualified, and so depend on where they stand.
std::set<std::string> freeWords(const Tokens& tokens, std::size_t first, std::size_t end)
{
    std::set<std::string> words;
    for (std::size_t i = first; i < end; ++i) {
        if (tokens[i].isWord() && !tokens[i - 1].isAny({"::", ".", "->"})
            && !tokens[i].isAny({"true", "false", "nullptr", "std"}))
            words.emplace(tokens[i].text);
    }
    return words;
}

void checkWildcards(const Function& function)
{
    const Metadata& specifiers = function.annotation.specifiers;
    const auto refuse = [&](const std::string& cause) {
        throw Fault{function.annotation.offset, cause};
    };
    const std::pair<std::string, std::string> keys[] = {
        {keys::CustomStructureParam, ""},
        {keys::ArrayParm, ""},
        {keys::ArrayTypeDependentParams, keys::ArrayParm},
        {keys::MapParam, ""},
        {keys::MapKeyParam, keys::MapParam},
        {keys::MapValueParam, keys::MapParam},
        {keys::SetParam, ""},
        {keys::AutoCreateRefTerm, ""}};
    for (const auto& [key, leader] : keys) {
        std::string names(specifiers.value(key));
        std::ranges::replace(names, '|', ',');
        for (const std::string& name : Metadata({{key, names}}).list(key)) {
            if (std::ranges::count(function.parameters, name, &Parameter::name) == 0)
                refuse(key + ": " + function.name + " has no parameter " + name);
        }
        if (names.empty() || key == keys::AutoCreateRefTerm)
            continue;
        if (!leader.empty() && !specifiers.contains(leader))
            refuse(key + " needs " + leader);
        if (!specifiers.flag(keys::CustomThunk))
            refuse(key + " needs CustomThunk, since only a thunk of its own can take any type");
    }
    for (const Parameter& parameter : function.parameters) {
        if (parameter.declarationWords.contains("auto"))
            refuse("a function template cannot be reflected");
        if (parameter.name == "returnValue")
            refuse("returnValue names the result; give the parameter another name");
    }
}

} // namespace

void noteStatic(Scope& scope, const Tokens& tokens, std::size_t keyword)
{
    const std::optional<MemberDeclaration> member = readMember(tokens, keyword);
    if (!member)
        return;
    bool isInline = tokens[keyword - 1].isAny({"inline", "constexpr"});
    for (std::size_t i = keyword; i < member->declarators.front().name; ++i)
        isInline = isInline || tokens[i].isAny({"inline", "constexpr"});
    for (const Declarator& declarator : member->declarators) {
        const bool isConstant = !isInline && tokens[declarator.name + 1].isAny({"=", "{"});
        scope.staticNames.emplace(tokens[declarator.name].text,
                                  declarator.parameters ? StaticName::Function
                                      : isConstant      ? StaticName::Constant
                                                        : StaticName::Variable);
    }
}

void noteType(Scope& parent, const Scope& type, const Tokens& tokens, std::size_t keyword,
              const TypeHead& head)
{
    if (!type.isTemplate)
        parent.staticNames.emplace(type.name, StaticName::Type);
    if (!tokens[keyword].is("enum") || tokens[keyword + 1].isAny({"class", "struct"}))
        return;
    for (std::size_t i = head.body + 1; i < tokens[head.body].closer; i = endOfItem(tokens, i) + 1)
        parent.staticNames.emplace(tokens[i].text, StaticName::Constant);
}

void MemberScanner::addFunction(ReflectedType& type, const Marks& marks)
{
    const std::size_t offset = tokens[marks.first].offset;
    const std::optional<MemberDeclaration> member = readMember(tokens, marks.declaration);
    if (!member || !member->declarators.front().parameters
        || tokens[member->declarators.front().name - 1].is("::")) {
        throw Fault{offset,
                    "expected a member function, or a free one, after IQ_FUNCTION; it cannot be a "
                    "constructor, an operator or a template"};
    }
    const Declarator& declarator = member->declarators.front();
    Function function;
    function.name = tokens[declarator.name].text;
    function.isStatic = member->isStatic;
    function.isConst = member->isConst;
    function.parameters = readParameters(*declarator.parameters);
    for (const Annotation& annotation : annotationsFor(marks, declarator.name, docOf(declarator))) {
        function.annotation = annotation;
        checkWildcards(function);
        if (function.isEvent())
            checkEvent(function, *member, *type.scope);
        if (const std::optional<std::string> line = lineOfNamesake(type.functions, function)) {
            throw Fault{offset,
                        *line + " already reflects a function named " + function.name
                            + "; only one overload can be"};
        }
        type.functions.push_back(function);
    }
}

void MemberScanner::checkEvent(const Function& function, const MemberDeclaration& member,
                               const Scope& owner) const
{
    const auto refuse = [&](const std::string& cause) {
        throw Fault{function.annotation.offset, function.name + " is a NativeEvent, " + cause};
    };
    if (member.isStatic || owner.isNamespace())
        refuse("which needs an object");
    if (function.annotation.specifiers.flag(keys::CustomThunk))
        refuse("which cannot have a CustomThunk");
    const Declarator& declarator = member.declarators.front();
    for (std::size_t i = tokens.after(*declarator.parameters); i <= declarator.end;
         i = tokens.after(i)) {
        if (tokens[i].isAny({"{", "="}))
            refuse("whose body is generated; move this one to " + function.name
                   + "_Implementation");
        if (tokens[i].is("noexcept"))
            refuse("which cannot be noexcept, since an override may fail");
    }
}

std::vector<Parameter> MemberScanner::readParameters(std::size_t bracket)
{
    const std::size_t closer = tokens[bracket].closer;
    if (const Directive* directive = tokens.directiveBetween(bracket, closer)) {
        throw Fault{directive->offset,
                    "a directive cannot stand among the parameters; write the whole function in "
                    "each branch"};
    }
    std::vector<Parameter> parameters;
    if (closer == bracket + 2 && tokens[bracket + 1].is("void"))
        return parameters;
    for (std::size_t first = bracket + 1; first < closer;) {
        const std::size_t end = endOfItem(tokens, first);
        Parameter& parameter = parameters.emplace_back(readParameter(first, end));
        if (parameter.name.empty())
            parameter.name = "arg" + std::to_string(parameters.size());
        first = end + 1;
    }
    return parameters;
}

Parameter MemberScanner::readParameter(std::size_t first, std::size_t end)
{
    Parameter parameter;
    if (tokens[first].is("IQ_PARAM")) {
        parameter.annotation = reader.read(first, detail::SpecifierSite::Property);
        for (const char* hook :
             {keys::Getter, keys::Setter, keys::OnChanged, keys::Validator, keys::GetOptions}) {
            if (parameter.annotation.specifiers.contains(hook))
                throw Fault{tokens[first].offset, std::string("a parameter takes no ") + hook};
        }
        first = tokens.after(first + 1);
    }
    std::size_t equals = first;
    for (; equals < end && !tokens[equals].is("="); equals = tokens.afterNested(equals)) {
        if (tokens[equals].text.starts_with('.'))
            throw Fault{tokens[equals].offset, "a function with ... cannot be reflected"};
    }
    parameter.declaration = tokens.spelling(first, equals);
    parameter.declarationWords = freeWords(tokens, first, equals);
    if (const std::optional<std::size_t> name = parameterName(tokens, first, equals)) {
        parameter.name = tokens[*name].text;
        parameter.declarationWords.erase(parameter.name);
    }
    if (equals < end) {
        parameter.defaultArgument = tokens.spelling(equals + 1, end);
        parameter.defaultWords = freeWords(tokens, equals + 1, end);
    }
    return parameter;
}

} // namespace inspeqt::generator
