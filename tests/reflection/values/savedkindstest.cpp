#include "support/history.h"
#include "support/types/effects.h"

#include <inspeqt/json.h>

using namespace core;
using namespace inspeqt;

namespace {

std::string withoutSpace(std::string text)
{
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    std::ranges::replace(text, '"', '\'');
    return text;
}

struct Serial
{
    std::uint64_t bits = 0;
};

} // namespace

class SavedKindsTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void anInstancedStructIsSavedWithItsType()
    {
        Spell spell{InstancedStruct::of(Freeze()), {InstancedStruct::of(Offset{2, 3}), {}}};
        const std::string text = toJson(spell);
        IQ_COMPARE_TEXT(withoutSpace(text),
                        "{'$type':'core::Spell','onHit':{'$type':'core::Freeze','seconds':1,"
                        "'immune':[]},'extras':[{'$type':'core::Offset','x':2,'y':3},null]}");
        Spell loaded;
        IQ_VERIFY_OK(fromJson(text, loaded));
        QVERIFY(loaded.onHit == spell.onHit && loaded.extras == spell.extras);
        IQ_VERIFY_FAILS(fromJson("{\"onHit\": {\"seconds\": 2}}", loaded), "$type");
    }

    void aRuntimeTypeWithAWrapperOpensByItsName()
    {
        IQ_VERIFY_OK(registerWrapper<Serial>("Serial", &Serial::bits,
                                             [](std::uint64_t bits) { return Serial{bits}; }));
        RuntimeStructBuilder crate("Crate");
        crate.field("serials", mapOf(typeOf<std::string>(), typeOf<Serial>()))
            .defaultText("((\"a\",18446744073709551615))");
        crate.field("note", optionalOf(typeOf<std::string>()));
        TypeModule module([&] { IQ_VERIFY_OK(crate.registerType()); });
        const Value value(crate.type());
        const std::string text = toJson(value.ref());
        IQ_COMPARE_TEXT(withoutSpace(text),
                        "{'$type':'Crate','serials':{'a':18446744073709551615},'note':null}");
        JsonDocument document;
        IQ_VERIFY_OK(document.load(text));
        QVERIFY(Value::copyOf(document.target().object()) == value);
        module.unregisterTypes();
    }
};

IQ_TEST_CLASS(SavedKindsTest);
#include "savedkindstest.moc"
