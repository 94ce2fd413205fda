### Choosing together.

## Joining

group-greeting =
    Привет! Я помогаю выбирать вместе. Каждый отвечает в личном чате на несколько вопросов «A или B?», а я пишу сюда, что подходит всем.

    Нажмите кнопку или отправьте /start@{ $bot }.
group-consent =
    Выбирать из <b>{ $name }</b> вместе с группой <b>{ $group }</b>?

    Группа увидит ваше имя, закончили ли вы отвечать, места её лучших вариантов в вашем рейтинге, вашу сторону в разногласиях и ваше условие, если из-за него ничего не останется. Ваших ответов она не увидит. Выйти можно в любой момент: /leave.
group-joined = Вы участвуете. То, что подойдёт всем, появится в группе <b>{ $group }</b>.
group-your-part = ✅ Ваша часть готова. Победителя я называю в группе <b>{ $group }</b>. А это ваш личный рейтинг.
group-reminder = ⏰ Группа <b>{ $group }</b> ждёт ваших ответов про { $name }. Через несколько минут она решит без вас.
group-reminder-voting = ⏰ Группа <b>{ $group }</b> уже выбирает из { $name }. Ответьте на вопросы до конца голосования, и ваши ответы учтутся.
group-full = В этой группе больше нет мест (участников: { $count }).
invitation-gone = Это приглашение больше не действует. Нажмите «Участвовать» под моим последним сообщением в группе.
invitation-not-yours = Это приглашение для участников группы, а по данным Telegram вас в ней нет.
group-unconfirmed = Не удалось проверить в Telegram, что вы в группе. Попробуйте ещё раз чуть позже.
group-left = Готово: ваши ответы в этой группе больше не учитываются.
groups-yours = Из какой группы выйти?
groups-none = Вы не участвуете ни в одной группе.

## The board

group-heading = <b>Выбираем вместе: { $name }</b>
group-invitation =
    Нажмите «Участвовать» и ответьте в личном чате на короткие вопросы, их не больше 15:
    { $link }
group-finished = ✅ Закончили: { $names }
group-answering = ⏳ Ещё отвечают: { $names }
group-waiting = Я назову победителя, когда все закончат. Промежуточный итог: /top@{ $bot }
group-waiting-alone = Ждём, когда присоединится кто-нибудь ещё.
group-waiting-more = Все участники закончили. Вдруг придёт кто-то ещё: я назову победителя через { $minutes } мин. после последнего присоединения.
group-newcomers =
    { $count ->
        [1] 👋 { $names } теперь тоже выбирает из { $name }.
       *[other] 👋 { $names } теперь тоже выбирают из { $name }.
    }
group-unchecked = Telegram не сообщает мне, кто состоит в группе, поэтому присоединиться может любой, у кого есть ссылка. Чтобы этого не было, сделайте меня администратором.
group-no-answers = Здесь ещё никто не присоединился и не ответил.

## The ranking and the winner

group-top =
    <b>Что подходит всем в { $name }</b>, из { $count }
    Ответили: { $names }
group-average = Среднее место: { $place }
group-agree =
    { $rank ->
        [1] 🤝 У всех на первом месте
       *[other] 🤝 У всех в топ-{ $rank }
    }
group-alike = У всех место { $rank }
group-alike-for = Место { $rank }: { $names }
group-split = ⚖️ { $fan }: место { $best }; { $critic }: место { $worst }
group-dispute = Разногласие — <b>{ $label }</b>. За «больше»: { $more }. За «меньше»: { $less }.
group-winner = 🏆 Победитель: { $title }
group-best-average = У него лучшее среднее место: { $place } из { $total }.
group-fans =
    { $rank ->
        [1] ❤️ Ставят на первое место: { $names }.
       *[other] ❤️ Ставят на место { $rank }: { $names }.
    }
group-majority = 👍 { $count } из { $total } ставят его выше, чем { $title }.
group-gives-up =
    { $count ->
        [1] ⚖️ Больше всех уступает { $names }: примерно место { $rank } из { $total }.
       *[other] ⚖️ Больше всех уступают { $names }: примерно место { $rank } из { $total }.
    }
group-gives-up-alike = ⚖️ Все уступают поровну: у каждого это место { $rank }.
group-runners-up = Следом идут:
group-ruled-out = Условия и отметки «не для меня» исключают { $count } из { $total }.
group-not-waited-for = Ещё не закончили отвечать: { $names }.
group-unknown = Пока мало ответов, чтобы судить о вкусах: { $names }.
group-rule-short = <i>Побеждает лучшее среднее место в ваших рейтингах. Места я оцениваю по вашим ответам.</i>
group-rule-long = <i>Половина оценки — насколько вариант нравится в среднем, половина — насколько он нравится самому недовольному.</i>

## The vote

group-vote = <b>Финальное голосование.</b> Нажмите на свой вариант или завершите голосование, чтобы взять лидера.
group-votes-cast = Проголосовали: { $count } из { $total }
group-chosen = 🎉 Решено: { $title }
group-vote-tied = Голоса разделились поровну, поэтому решил рейтинг.
group-vote-empty = Никто не голосовал, поэтому победитель прежний.

## Members and their limits

group-members =
    <b>Участников: { $count }</b>
    Если кого-то убрать, ссылка тоже сменится, и по старой вернуться не получится.
group-removed = { $actor } убирает участника: { $name }. Старая ссылка больше не действует.
group-you-removed = Группа <b>{ $group }</b> убрала вас из выбора в { $name }. Ваш личный рейтинг сохранён.
group-renewed = { $actor } меняет ссылку. Старая больше не действует.
group-impasse = 🚧 <b>Ничто не подходит под условия всех сразу.</b>
group-culprit =
    { $count ->
        [0] • { $name }: «{ $limit }». Это самое строгое условие, но мешает не только оно.
       *[other] • { $name }: «{ $limit }». Без этого условия вариантов было бы { $count }.
    }
group-hidden-items = не для меня
group-set-aside = { $actor } снимает для группы условие «{ $limit }». Оно остаётся личным: { $name }.
group-restored = { $actor } возвращает условия участника: { $name }.

## Toasts and buttons

toast-deciding = Секунду…
toast-already-decided = Победитель уже назван.
toast-already-done = Это уже сделано.
toast-voted = Ваш голос: { $title }
toast-vote-over = Это голосование закончилось.
toast-join-to-vote = Чтобы голосовать, сначала нажмите «Участвовать».
toast-not-in-group = Это могут только участники группы.
toast-no-member = Этот человек больше не участвует.
button-join = Участвовать
button-yes-join = Да, участвовать
button-try-again = Ещё раз
button-leave = Выйти
button-leave-group = Выйти из { $group }
button-group-top = Наш топ
button-add-to-group = Выбрать с группой
button-group-start = Выбрать вместе
button-members = Участники
button-decide = Решить сейчас
button-close-vote = Завершить голосование
button-choose-another = Выбрать другое
button-remove-member = Убрать: { $name }
button-renew-link = Новая ссылка
button-set-aside = Снять · { $limit }
button-restore-limits = Вернуть условия · { $name }
