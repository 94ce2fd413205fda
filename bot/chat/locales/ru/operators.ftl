### Model-written translation of en/operators.ftl.

help-operator =
    <b>Для операторов</b>
    /load ИМЯ — в подписи к файлу, в ответ на файл или с адресом
    /manage — ссылка, видимость и расписание каталога
    /posts — посты канала: убрать или вернуть
    /columns — исправить, как прочитан файл
    /front — название, приветствие, язык и вопросы покупателей
    /stats — чаты, ответы и что нужно людям
    /rollback — вернуть предыдущую версию каталога или источника
    /drop — удалить каталог
operator-welcome = Теперь вы оператор этого бота. Пришлите таблицу с подписью <code>/load cars</code> (имя может быть любым), чтобы создать первый каталог. Если вы продаёте в канале, просто сделайте меня его администратором.
operator-failed = Одно обновление раз за разом вызывало ошибку и отложено. Причина — в журнале бота.
and-more = …и ещё { $count }

## Loading

load-how =
    Чтобы загрузить каталог, пришлите файл (CSV, Excel, JSON или фид Google Merchant) с подписью <code>/load cars</code>, ответьте так на файл или отправьте <code>/load cars https://…</code>
    Для канала сделайте меня его администратором или отправьте <code>/load cars @channel</code>

    После имени можно добавить:
    <code>merge</code> — добавлять и обновлять, а не заменять
    <code>expire=14</code> — через сколько дней убирать то, что больше не встречалось
    <code>every=6</code> — через сколько часов обновлять по адресу
    <code>source=avito</code> — один из нескольких сайтов; заменяет только свои позиции
    <code>link-only</code> — не показывать всем
load-unknown-word = Я не знаю «{ $word }». Имя каталога — одно слово, а после него можно указать адрес, merge, accept, link-only, listed, source=ИМЯ, every=ЧАСЫ или expire=ДНИ.
load-queued = Принято. Загрузка начнётся, когда закончится предыдущая.
load-void = Там нет ни одной позиции, добавлять пока нечего.
load-file-and-address = Здесь и файл, и адрес. Пришлите что-то одно.
load-which-source = Укажите источник: <code>source=</code> и одно из этих имён или новое: { $names }. Ничего не изменилось.
load-ignores-every = <code>every=</code> нужен для адреса: файл нельзя скачать заново. Ничего не изменилось.
load-ignores-expire = <code>expire=</code> работает только с <code>merge</code>: обычная загрузка сразу убирает пропавшее. Ничего не изменилось.
progress-working = ⏳ Работаю…
progress-fetching = ⏳ Скачиваю страницу { $page }, получено { $amount } МБ…
progress-waiting = ⏳ Сервер занят. Повторю через { $amount } с…
progress-reading = ⏳ Читаю { $amount } МБ…
progress-understanding = ⏳ Разбираю столбцы. Строк: { $amount }…
progress-saving = ⏳ Сохраняю. Позиций: { $amount }…
job-failed = ❌ Что-то пошло не так, причина — в журнале бота. /manage покажет состояние каталога.
job-refused =
    ❌ { $cause }
    Ничего не изменилось.
loaded = ✅ Каталог <b>{ $name }</b> готов, в нём { $count ->
        [one] { $count } позиция.
        [few] { $count } позиции.
       *[many] { $count } позиций.
    }
refreshed = ✅ Каталог <b>{ $name }</b> обновлён. Добавлено: { $added }, изменено: { $changed }, удалено: { $removed }. Теперь в нём { $count ->
        [one] { $count } позиция.
        [few] { $count } позиции.
       *[many] { $count } позиций.
    }
refresh-suspect = ⚠️ { $cause } Если это ошибка, поможет /rollback.
is-listed =
    Его видят все, кто открывает бота. Ссылка, чтобы поделиться:
    { $link }
is-link-only =
    Его нет в списке: открыть можно только по этой ссылке.
    { $link }
is-scheduled =
    { $hours ->
        [0] По адресу он обновится, только когда вы отправите /load и его имя.
       *[other] Он обновляется по адресу раз в { $hours } ч.
    }
is-merged = Позиции добавляются к прежним и удаляются, если не встречались { $days } дн.
lacks-currency = 💡 У цен нет валюты.
lacks-link = 💡 У позиций нет ссылок.
sample-card = <b>Пример карточки</b>
trouble =
    ⚠️ Каталог <b>{ $name }</b> не обновлён, люди видят его последнюю исправную версию.
    { $cause }
button-accept = Да, принять новую версию
accepted = Новая версия <b>{ $name }</b> опубликована.
toast-not-held = Эта версия уже не ждёт решения.
button-reject = Нет, оставить прежнюю
button-dismiss = Так и надо, не напоминать

## Managing

which-catalog = Какой каталог?
manage-heading = <b>{ $name }</b>: { $count ->
        [one] { $count } позиция
        [few] { $count } позиции
       *[many] { $count } позиций
    }
button-manage = Управление
button-try = Попробовать
button-columns = Столбцы
button-stats = Статистика
button-make-link-only = Только по ссылке
button-make-listed = Показывать всем
button-rollback = Откатить
button-drop = Удалить
button-schedule =
    { $hours ->
        [0] Никогда
       *[other] Раз в { $hours } ч
    }
rolled-back = Каталог <b>{ $name }</b> возвращён к предыдущей версии. Ещё один /rollback отменит это.
source-rolled-back = Источник <b>{ $name } · { $source }</b> возвращён к предыдущей версии. Повтор отменит это.
no-previous = У <b>{ $name }</b> нет предыдущей версии.
still-scheduled = Следующее обновление по расписанию снова загрузит адрес. Отключить его можно в «Управлении».
drop-ask = Удалить <b>{ $name }</b>? Каталог и все ответы по нему исчезнут безвозвратно.
button-yes-drop = Да, удалить
dropped = Каталог <b>{ $name }</b> удалён.
stats =
    <b>{ $name }</b>
    Позиций: { $items }
    Чатов: { $chats }
    Ответов: { $answers }
    Ответили на все вопросы: { $finished }
stats-wanted = <b>Самое желанное</b>: у какой доли людей это в топ-5 ({ $count ->
        [one] { $count } человек
        [few] { $count } человека
       *[many] { $count } человек
    })
stats-too-early = Что нужно людям, станет видно, когда кто-нибудь даст 5 ответов.
chart-audience = Что ценит эта аудитория
chart-audience-range = Сюда попадают 8 человек из 10

## Columns

columns-heading = <b>Столбцы { $name }</b> ({ $count }). Нажмите, чтобы исправить.
columns-saved = ✅ Сохранено. Исправление останется и после обновлений.
column-label = Показывается как: { $label }
column-cells = В файле: <code>{ $cells }</code>
column-how = Выберите роль этого столбца или измените другие настройки.
role-id = id
role-title = название
role-link = ссылка
role-photo = фото
role-description = описание
role-text = текст
role-number = число
role-price = цена
role-category = категория
role-kind = вид товара
role-yes-no = да/нет
role-tags = метки
role-date = дата
role-coordinates = координаты
role-options = варианты
role-ignored = не нужен
direction-less = лучше меньше
direction-more = лучше больше
direction-none = кому как
decimal-point = дробь с точкой 1.5
decimal-comma = дробь с запятой 1,5
button-label = Переименовать
button-unit = Единица
button-link = Шаблон ссылки
button-currency = Валюта
prompt-label = Напишите, как этот столбец должен называться для людей.
prompt-unit = Напишите единицу измерения, например <code>km</code> или <code>EUR</code>, или <code>none</code>, чтобы убрать её.
prompt-link = Напишите ссылку с именем столбца в фигурных скобках, например <code>https://shop.example/products/{"{"}Handle{"}"}</code>, или <code>none</code>, чтобы убрать её.
prompt-currency = Напишите валюту цен, например <code>EUR</code>, или <code>none</code>, чтобы убрать её.
toast-applying = Применяю…
columns-in-use = <b>Используются</b>
columns-unused = <b>Не используются</b>
zero-real = 0 — это значение
zero-missing = 0 — нет данных
button-rows-all = Вернуть пропущенные строки ({ $count })
button-rows-offered = Убрать проданное и повторы

## The sample card

button-sample = Пример карточки
reading-title = Название из: <i>{ $names }</i>
reading-price = Цена из: <i>{ $names }</i>
reading-others = Сравниваются ({ $count }): <i>{ $names }</i>
reading-less = Лучше меньше: <i>{ $names }</i>
reading-more = Лучше больше: <i>{ $names }</i>
reading-unused = Не используются ({ $count }): <i>{ $names }</i>
button-tune-title = ✏️ Название
button-tune-price = ✏️ Цена
button-tune-attributes = ✏️ Свойства
button-tune-directions = ✏️ Что лучше
tune-title = <b>В каком столбце названия?</b>
tune-price = <b>В каком столбце цена?</b>
tune-attributes = <b>Что людям сравнивать?</b> Нажмите, чтобы включить или выключить.
tune-directions = <b>Что предпочитает большинство?</b> Если это дело вкуса, ничего не отмечайте.
tune-nothing = Здесь больше не из чего выбрать. Все настройки — в «Столбцах».
button-as-title = Название: { $column } ({ $example })
button-as-price = Цена: { $column } ({ $example })
button-as-kind = Вид товара: { $column } ({ $example })
button-no-price = Цены нет
button-way-less = меньше
button-way-more = больше

## Sources

source-added = ✅ У каталога <b>{ $name }</b> новый источник — <b>{ $source }</b>. Позиций в нём: { $size }{ $twins ->
        [0] {""}
       *[other] , из них уже есть в других источниках: { $twins }
    }. Всего теперь { $count }.
source-summary = { $mark } <b>{ $source }</b>: { $count ->
        [one] { $count } позиция
        [few] { $count } позиции
       *[many] { $count } позиций
    }, загружен { $ago }
source-loaded = Последняя загрузка — { $ago }, откуда: { $origin }
source-late = Загрузки приходили регулярно, но последняя была { $ago }. Работает ли задание, которое их запускает?
source-file = файл
button-remove-source = Убрать этот источник
source-remove-ask = Убрать <b>{ $source }</b> из <b>{ $name }</b>? Позиции, которые есть только в нём, исчезнут. Ответы людей останутся.
button-yes-remove = Да, убрать
source-removed = Источник <b>{ $source }</b> убран из <b>{ $name }</b>.
match-heading = <b>Как столбцы { $source } соответствуют остальным</b>
match-same = Совпадают: <i>{ $names }</i>
match-alone = Только здесь: <i>{ $names }</i>
match-how = Нажмите на столбец, чтобы изменить соответствие.
match-ask = Как в других источниках называется <b>{ $column }</b> из { $source }?
button-match = Сопоставить столбцы { $source }
button-no-match = Там его нет
