#include "formats/schema/validator.h"
#include "types/failure.h"

namespace inspeqt {

using namespace detail;

Result JsonSchema::load(std::string text, const FileReader& reader)
{
    try {
        auto data = std::make_shared<SchemaData>();
        Result warnings = data->compile(std::move(text), reader);
        d = std::move(data);
        return warnings;
    } catch (...) {
        return currentFailure({});
    }
}

std::vector<Result> JsonSchema::validate(std::string_view text) const
{
    try {
        const JsonTree tree(text);
        const schema::Rule* root = SchemaData::rootOf(*this);
        return root ? schema::Validator().problems(*root, tree.root()) : std::vector<Result>();
    } catch (...) {
        return {currentFailure({})};
    }
}

} // namespace inspeqt
