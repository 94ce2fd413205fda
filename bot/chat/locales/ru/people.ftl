### Model-written translation of en/people.ftl.

## Values

yes = да
no = нет
none = ничего
unknown = нет данных
or = {" "}или{" "}

## Commands

menu-start = Начать или продолжить
menu-next = Следующий вопрос
menu-top = Мои лучшие варианты
menu-saved = Сохранённое
menu-limits = Бюджет и условия
menu-taste = Что мне важно
menu-answers = Проверить мои ответы
menu-undo = Отменить последний ответ или пожелание
menu-alerts = Уведомления о находках
menu-catalogs = Выбрать каталог
menu-data = Скачать мои данные
menu-leave = Выйти из общего выбора
menu-reset = Начать этот каталог заново
menu-forget = Стереть всё обо мне
menu-help = Как это работает
menu-group-start = Выбрать вместе
menu-group-top = Что подходит всем
menu-group-saved = Что мы сохранили
menu-group-alerts = Уведомления для группы
menu-group-catalogs = Выбрать каталог
menu-group-leave = Не учитывать меня
menu-group-help = Как это работает
help = В любой момент напишите своими словами, что вам нужно. Я покажу два варианта, а вы выберете тот, что ближе, или причину. После нескольких ответов я упорядочу весь каталог, объясню почему и смогу сообщать, когда появится что-то лучше.
    Под списком можно написать «дешевле», «как 2, но новее» или «сравни 1 и 3».
    Чтобы выбирать вместе, добавьте меня в группу.
help-group = Каждый отвечает в личном чате на дюжину вопросов «A или B?». Потом я покажу, что подходит всем.
button-help = Помощь
button-continue = Продолжить
button-cancel = Отмена
button-done = Готово
button-start = Начать
button-previous = ‹ Назад
button-more = Ещё ›
puzzled = С этим я ничего не могу сделать. Нажмите «Продолжить» или загляните в /help.
puzzled-command = Я не знаю такой команды. Список — в /help.
operators-only = Это доступно только операторам бота. Владелец бота может добавить вас по вашему ID: { $user }.
failed = Что-то пошло не так, и действие не выполнено. Ваши прежние ответы в сохранности.
toast-unusable = Эта кнопка больше не работает. Отправьте /start, чтобы продолжить.

## Opening

welcome = Здравствуйте! Расскажите, что вам нужно, ответьте на несколько вопросов «A или B?», и я упорядочу для вас целый каталог.
greeting = После нескольких вопросов «A или B?» я упорядочу для вас <b>{ $name }</b> ({ $count ->
        [one] { $count } вариант
        [few] { $count } варианта
       *[many] { $count } вариантов
    }).
catalogs-choose = Какой каталог?
catalogs-none = Каталогов пока нет. Загляните позже.
catalogs-more = Есть и другие: отправьте /start и название каталога.
catalog-unknown = Не могу найти такой каталог.
catalog-gone = Этот каталог больше недоступен.
button-catalog = { $name } · { $count }
kind-ask = <b>Какой раздел?</b>
kind-more = Если нужного здесь нет, напишите название.
kind-chosen = Начнём с раздела <b>{ $kind }</b>. Изменить его можно в /limits.

## Questions

card-question = Что бы вы выбрали?
card-versus = или
card-progress = { $bar } Вопрос { $number }
button-left = A
button-right = B
button-same = Поровну
button-skip = Пропустить
button-undo = Отменить
button-top = Мой топ
toast-old-card = Эта карточка устарела. Вот текущая.
undone = ↩ Последний ответ отменён.
nothing-to-undo = Отменять пока нечего.
no-question-left = Вопросов больше не осталось.
no-question-within = В рамках ваших условий (/limits) вопросов больше не осталось.
reset-ask = Начать <b>{ $name }</b> заново? Ваши ответы, пожелания, условия и скрытые варианты в этом каталоге сотрутся. Сохранённое останется.
button-yes-reset = Да, начать заново
reset-done = Всё очищено.

## Results

results-settled = ▰▰▰▰▰▰▰▰▰▰ Ваш топ определился.
results-ready = ▰▰▰▰▰▰▰▰▰▰ Для хорошего рейтинга этого достаточно. Новые ответы его уточнят.
top = <b>Ваш топ в { $name }</b>, из { $count }
top-early = <i>Это лишь первая оценка. Ещё несколько ответов заметно её улучшат.</i>
reason-better = 👍 { $points }
reason-worse = 👎 { $points }
reason-apart = ➕ в отличие от других: { $point }
item-gone = 🚫 Больше нет в каталоге
price-was = Прежняя цена: { $old }
price-dropped = 📉 Цена снижена: <s>{ $old }</s> → <b>{ $new }</b>
button-details = { $number } · Подробнее
button-saved-do = ♡ Сохранить
button-saved-undo = ♥ Сохранено
button-hidden-do = Не моё
button-hidden-undo = Вернуть
button-keep-going = Отвечать дальше
button-alert-me = 🔔 Уведомлять
button-alerts = 🔔 Уведомления
button-answers = Мои ответы
button-back-to-top = ‹ Назад к топу
toast-saved = Сохранено. Ищите в /saved.
toast-hidden = Скрыто. Вернуть можно в /saved.
toast-unmarked = Отменено.
list-saved =
    { $count ->
        [0] Пока ничего не сохранено. Нажмите «Сохранить» рядом с вариантом в топе.
        [one] <b>{ $count } сохранённый вариант</b>
        [few] <b>{ $count } сохранённых варианта</b>
       *[many] <b>{ $count } сохранённых вариантов</b>
    }
list-hidden =
    { $count ->
        [0] Скрытых вариантов нет.
        [one] <b>{ $count } скрытый вариант</b>
        [few] <b>{ $count } скрытых варианта</b>
       *[many] <b>{ $count } скрытых вариантов</b>
    }
button-list-saved = Сохранённые · { $count }
button-list-hidden = Скрытые · { $count }

## Taste

chart-taste = Что для вас важно
chart-taste-range = Вероятный диапазон. С ответами он сужается.
taste-too-early =
    { $count ->
        [one] Ответьте ещё на { $count } вопрос, и я покажу, что для вас важно.
        [few] Ответьте ещё на { $count } вопроса, и я покажу, что для вас важно.
       *[many] Ответьте ещё на { $count } вопросов, и я покажу, что для вас важно.
    }
taste-no-columns = У этих вариантов нет характеристик, поэтому я запоминаю их по одному. Ваш рейтинг — в /top.
taste-unclear = Пока неясно, к чему вы склоняетесь.
taste-likes = <b>Вам больше нравится:</b> { $likes }.
taste-no-figures = Пока не могу сказать, сколько вы готовы за это заплатить. Нужно больше ответов.
trade-off = <b>{ $label }</b>: { $change } — для вас это примерно <b>{ $worth }</b> (вероятно, от { $low } до { $high }).
trade-more = на { $step } больше
trade-less = на { $step } меньше
trade-later = на год позже
trade-earlier = на год раньше

## Answers

answers-heading =
    { $count ->
        [0] Вы ещё ни на что не ответили.
        [one] <b>У вас { $count } ответ</b>, новые сверху
        [few] <b>У вас { $count } ответа</b>, новые сверху
       *[many] <b>У вас { $count } ответов</b>, новые сверху
    }
answers-odd = ⚠️ Расходятся с остальными: { $numbers }
answer-chose =
    { $number }. ✓ { $first }
    а не { $second }
answer-same =
    { $number }. { $first }
    наравне с { $second }
answer-skip =
    { $number }. Пропущено: { $first }
    или { $second }
answer-odd = ⚠️ Это противоречит другим вашим ответам.
button-flip = { $number } · Наоборот
button-remove = { $number } · Удалить
button-download = Скачать

## Limits

limits-heading = <b>Ваши условия</b>
limits-none = <b>Условий пока нет.</b>
limits-left = Осталось вариантов: { $count } из { $total }.
limits-loosen =
    { $count ->
        [0] Под все условия ничего не подходит. Самое строгое — <b>{ $limit }</b>; ослабьте его и ещё хотя бы одно.
        [one] Под все условия ничего не подходит. Ослабьте <b>{ $limit }</b>: без него останется { $count } вариант.
        [few] Под все условия ничего не подходит. Ослабьте <b>{ $limit }</b>: без него останется { $count } варианта.
       *[many] Под все условия ничего не подходит. Ослабьте <b>{ $limit }</b>: без него останется { $count } вариантов.
    }
toast-nothing-left = Под все условия ничего не подходит.
limits-all-hidden = Всё, что подходит под условия, помечено «Не моё». Вернуть варианты можно в /saved.
limit-low = от { $value }
limit-low-strict = больше { $value }
limit-high = до { $value }
limit-high-strict = меньше { $value }
limit-near = не дальше { $distance } от вашей точки
limit-not = не { $value }
limit-ask-number = <b>{ $label }</b>: выберите границу или напишите её, например <code>от 3</code> или <code>10-20</code>.
limit-ask-levels = <b>{ $label }</b>: выберите нужное или напишите.
limit-ask-pin = Отправьте геопозицию (📎, затем «Геопозиция»), и я учту расстояние до неё.
limit-yes-or-no = <b>{ $label }</b>: здесь только «да» или «нет».
limit-no-number =
    { $unit ->
        [none] Для «<b>{ $label }</b>» нужно число, например <code>{ $label } до { $example }</code>.
       *[other] Для «<b>{ $label }</b>» нужно число в { $unit }, например <code>{ $label } до { $example }</code>.
    }
limit-no-level = В «<b>{ $label }</b>» нет «{ $name }». Чаще всего встречаются: { $choices }
button-no-limit = Без условия

## What people may type, as lists in lower case.

typed-on = вкл, включить
typed-off = выкл, выключить

## Alerts

alert-heading =
    { $count ->
        [one] 🔔 { $count } находка для вас в <b>{ $name }</b>
        [few] 🔔 { $count } находки для вас в <b>{ $name }</b>
       *[many] 🔔 { $count } находок для вас в <b>{ $name }</b>
    }
alerts-off = Уведомления по <b>{ $name }</b> выключены. Если включить, я сообщу, когда вариант попадёт в ваш топ или подешевеет что-то из топа или сохранённого.
alerts-on = 🔔 Уведомления по <b>{ $name }</b> включены. Я сообщу, когда вариант попадёт в ваш топ-{ $top } или что-то из топа или сохранённого подешевеет хотя бы на 3%.
alerts-stopped = Уведомления выключены во всех каталогах. Настроить их снова: /alerts.
alerts-at-once = Они приходят, как только есть новости.
alerts-daily = Они приходят не чаще раза в день.
alerts-quiet = В { $hours } по вашему времени они подождут.
alerts-need-answers =
    { $count ->
        [one] Они начнутся, когда я узнаю ваш вкус: дайте ещё { $count } ответ.
        [few] Они начнутся, когда я узнаю ваш вкус: дайте ещё { $count } ответа.
       *[many] Они начнутся, когда я узнаю ваш вкус: дайте ещё { $count } ответов.
    }
alerts-clock = Какое время ближе всего к вашему сейчас?
button-picky = Топ-{ $top }
button-at-once = Сразу
button-daily = Раз в день
button-any-hour = В любое время
button-stop-alerts = Не уведомлять

## Privacy

forget-ask = Стереть всё о вас? Это ответы, пожелания, условия, сохранённое, уведомления и группы во всех каталогах, а также ваши списки, в том числе для групп, которые ими пользуются. Отменить это нельзя. /data сначала выгрузит ваши ответы и пожелания.
button-yes-forget = Да, стереть всё
forget-done = Готово. Всё о вас стёрто.

## The terminal

terminal-how = Напишите, что вам нужно, a или b, номер кнопки или /команду. Выход — Ctrl-D.
terminal-saved = Сохранено в { $path }
terminal-photos = (Фотографии загружаются только с --photos.)
