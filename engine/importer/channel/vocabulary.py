"""The few words that a post's meaning turns on, in the languages that sell most on Telegram."""

import re


def _any(words: str) -> re.Pattern[str]:
    """Apart by spaces. `_` is a space, and `*` any more letters."""
    alternatives = "|".join(words.split()).replace("_", r"\s*").replace("*", r"[^\W\d_]*")
    return re.compile(rf"(?<![^\W\d_])(?:{alternatives})(?![^\W\d_])", re.IGNORECASE)


PRICE = _any(
    "price* asking rent costs? now цен[аыу] стоимость аренда о?плата ціна вартість оренда"
    " баас* бағас*"
    " nar[xh]* нар[хҳ]* precio preço prix preis miete prezzo fiyat* qiym* cena harga giá"
    " قیمت* *سعر کرایه *ዋጋ* *តម្លៃ* *តំលៃ* *ราคา* कीमत ფასი գինը"
)
DOWN_PAYMENT = _any("down boshi(?:ga|dan) боши(?:га|дан)")  # Even after the word "price".
# An amount beside one of these is something other than what the item costs.
OTHER_SUM = _any(
    "deposit down down_payment instal+ments? emi prepay* advance commission fees? utilities bills"
    " delivery shipping old was before original_price regular mrp rrp save off discount coupon"
    " cashback budget up_to wholesale worth spent tax parking"
    " залог* депозит* застав* взнос* предоплат* рассрочк* кредит* лизинг* плат[её]ж* комисси*"
    " коммунал* доставк* стар(ая|ой) был[ао]? вместо выгод* бюджет* до опт* парковк* вложен* налог*"
    " bosh(iga|idan|lang*) бош(ига|идан|ланғич|лангич) oyiga ойига oyma_oy kredit* nasiya*"
    " насия* qarz* қарз* карз* eski эски ming_km"
    " fianza depósito entrada cuotas? antes envío kaution anzahlung kapora"
    " رهن ودیعه پیش_پرداخت اقساط قسط* گروی ቅድመ* *បង់* *រំលស់*"
)
PER_UNIT = _any(r"(?:/|per|за|por)_(?:1_)?(?:m2|м2|sq*|кв|сот*|kg|кг) sotixi сотихи متری فی_متر")
RENT = _any(
    "for_rent to_let rental renting сда[мюе]* сдаётся в_аренду аренда здам оренда ijara* ижара*"
    " alquil* vermiet* kiralık اجاره کرایی کرایه *ኪራይ* የሚከራይ *ជួល*"
)
SALE = _any(
    "for_sale selling прода[мю] прода[её]тся продаж* sotiladi сотилади vendo en_venta se_vende"
    " verkaufe satılık فروش* *ሽያጭ* የሚሸጥ *លក់*"
)
BY_THE_DAY = _any("(?:/|per|a|в|за)_(?:day|night|сутки|ночь|день|добу) посуточно подобово kunlik")
SOLD = _any(
    "sold(_out)? rented(_out)? out_of_stock no_longer_available продан[аоы]? сдан[аоы]? здан[ао]"
    " не_актуальн[оа] нет_в_наличии sotildi сотилди berildi берилди sotilgan сотилган"
    " сатылды vendid[oa] alquilad[oa]"
    " verkauft vermietet vendu satıldı terjual فروخته(_شد)? فروش_رفت تم_البيع ተሽ[ጧጡ]*"
    " *លក់ហើយ *លក់ដាច់*"
)
AS_SOLD = re.compile(r" (?:with|as|by|separately) ", re.IGNORECASE)  # It says how an item comes.
# In a reply to a listing, these too say that it has gone.
GONE = _any(
    "gone taken found new_(?:owner|home) congrat* unavailable not_available наш[её]л* нашл* уехал*"
    " ушл[аои] забрали снят[аоы]? заселил* поздравля* baraka* барака* tabrik* табрик*"
)
NOT_YET = _any("not still yet if until almost не ещ[её] пока если hali sigue todavía")
DENIAL = _any("no non not without не нет без sin")
WANTED = _any("wanted wtb куплю купим сниму снимем зніму olaman оламан compro suche خریدارم")
SEEKING = _any("looking_for ищу ищем шукаю busco kerak керак")  # Sellers say these too.
CONTACT = _any(
    "tel phone call ring contact* whats_?app viber telegram instagram dm тел телефон* звони*"
    " контакт* телеграм* aloqa* алоқа* murojaat* تماس شماره ስልክ"
)
# Besides the spellings that any file may use. Some of these mean other things elsewhere.
CURRENCIES = {
    word: code
    for code, words in {
        "USD": "уе ye дол доллар доллара dollor دالر دلار ដុល្លារ",
        "UZS": "сум сўм сумов sum so'm so‘m so`m",
        "KGS": "сом",
        "ETB": "birr br ብር",
        "KRW": "won вон von វ៉ុន",
        "THB": "бат батт бата батов บาท",
        "GEL": "лари ₾",
        "AMD": "драм ֏",
        "AFN": "افغانی",
        "KHR": "៛",
        "toman": "تومان تومن",
    }.items()
    for word in words.split()
}
SCALES = {
    word: scale
    for scale, words in {
        1e3: "ming минг мың тис т bin ribu rb هزار الف ሺህ ሺ हज़ार ពាន់ พัน",
        1e4: "만 万 ម៉ឺន หมื่น",
        1e5: "لک लाख សែន แสน",
        1e6: "milion милион миллиона milyon juta jt triệu میلیون ملیون ሚሊዮን លាន ล้าน",
        1e9: "mlrd tỷ میلیارد",
    }.items()
    for word in words.split()
}
# With its size, which is not that of the whole.
PART_OF_A_HOME = re.compile(
    r"(?:kitchen|balcony|terrace|garden|кухн|гостин|спальн|балкон|лоджи)\w*[ :(-]{1,3}\d+",
    re.IGNORECASE,
)
# These scripts put no space between words.
_UNSPACED = [x for x in (*SCALES, *CURRENCIES) if re.match("[\u0e00-\u0e7f\u1780-\ud7ff]", x)]
UNSPACED = re.compile(rf"(?<=\d) ?(?:{'|'.join(_UNSPACED)})(?!\d)")
