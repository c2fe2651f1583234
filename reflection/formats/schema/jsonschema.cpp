// JsonSchema's public calls.

#include "base/failure.h"
#include "edit/targets/concealer.h"
#include "formats/schema/references.h"
#include "formats/schema/schemasecrets.h"
#include "formats/schema/validator.h"

namespace inspeqt {

using namespace detail;

Result JsonSchema::load(std::string text, const FileReader& reader)
{
    try {
        auto data = std::make_shared<SchemaData>();
        Result warnings = data->compile(std::move(text), reader);
        d = std::move(data);
        return warnings;
    } catch (const schema::SchemaTooLarge& limit) {
        return Result::failure(ResultKind::TooLarge, {}, limit.what());
    } catch (...) {
        return currentFailure({});
    }
}

std::vector<Result> JsonSchema::validate(std::string_view text) const
{
    return validate(text, usualMostProblems);
}

std::vector<Result> JsonSchema::validate(std::string_view text, std::size_t mostProblems) const
{
    try {
        const JsonTree tree(text);
        const schema::SchemaNode* root = SchemaData::rootOf(*this);
        return root ? schema::Validator(mostProblems).problems(*root, tree.root())
                    : std::vector<Result>();
    } catch (...) {
        const Result failure = currentFailure({});
        return {schema::hasSecrets(*this) ? withoutQuotes(failure) : failure};
    }
}

} // namespace inspeqt
