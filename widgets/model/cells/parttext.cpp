#include "model/cells/parttext.h"

#include "model/messages.h"
#include "model/values.h"
#include "types/typedata.h"

namespace inspeqt::detail {

QString editTextOf(const PartData& part, const std::vector<std::string>& texts)
{
    if (areMixed(texts) || texts.empty() || texts.front().empty())
        return {};
    return fromBytes(part.number && !part.spelled ? part.number->editText(texts.front())
                                                  : texts.front());
}

QString editTextOf(const PartData& part)
{
    if (part.isMixed)
        return {};
    return part.editText ? part.editText() : editTextOf(part, part.texts);
}

bool unsets(const PartData& part, const QString& typed)
{
    const Type* declared = part.context.handle().type();
    const QString word = typed.trimmed();
    return part.number && isNumber(part.context.type()) && declared
        && declared->kind() == TypeKind::Optional
        && (word.isEmpty() || word.compare(noneText(), Qt::CaseInsensitive) == 0);
}

bool isRelative(const PartData& part, const QString& typed)
{
    const std::string text = toBytes(typed);
    std::string value;
    return part.number && !part.readNumber(text, {}, value) && part.readNumber(text, "0", value);
}

Result readTyped(const PartData& part, const QString& typed, std::vector<std::string>& texts)
{
    const std::string bytes = toBytes(typed);
    if (Result valid = part.validate ? part.validate(bytes) : Result(); !valid)
        return valid;
    const bool leavesUnset = part.isUnset && part.isMixed && isRelative(part, typed);
    for (std::string& text : texts) {
        if (leavesUnset && text.empty()) {
            text = "None";
            continue;
        }
        std::string value = bytes;
        const std::string_view current = text.empty() ? std::string_view("0") : text;
        if (Result parsed = part.number ? part.readNumber(bytes, current, value) : Result();
            !parsed)
            return parsed;
        text = std::move(value);
    }
    return {};
}

std::optional<CellChoice> choiceNamed(const PartData& part, const QString& name)
{
    const auto& list = part.choices ? part.choices : part.suggestions;
    if (!list || name.isEmpty())
        return std::nullopt;
    std::vector<CellChoice> choices = list();
    for (const Qt::CaseSensitivity exactness : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        for (const auto word : {&CellChoice::name, &CellChoice::label}) {
            for (CellChoice& choice : choices) {
                if (choice.apply && name.compare(choice.*word, exactness) == 0)
                    return std::move(choice);
            }
        }
    }
    return std::nullopt;
}

Result checkText(const PartData& part, const QString& typed)
{
    if (part.choices)
        return part.isChecklist || choiceNamed(part, typed.trimmed()) ? Result()
                                                                      : noSuchChoice(typed);
    std::vector<std::string> texts = part.texts;
    return unsets(part, typed) ? Result() : readTyped(part, typed, texts);
}

Result enterText(const PartData& part, const QString& typed)
{
    const PropertyHandle& handle = part.context.handle();
    if (part.choices) {
        if (const auto choice =
                part.isChecklist ? std::nullopt : choiceNamed(part, typed.trimmed()))
            return choice->apply();
        if (!part.write)
            return noSuchChoice(typed);
        return part.write(std::vector(handle.targets().size(), toBytes(typed.trimmed())),
                          EditPhase::Commit);
    }
    if (unsets(part, typed))
        return handle.setValue(std::nullopt);
    std::vector<std::string> texts = part.texts;
    const Result read = readTyped(part, typed, texts);
    return read ? part.write(texts, EditPhase::Commit) : read;
}

} // namespace inspeqt::detail
