"""Help, and the unexpected."""

from bot.chat.context import Context
from bot.chat.views import general

LIMIT_PROMPT = "limit:"  # With a column's name: the next typed message is a limit on it.


async def show_help(context: Context) -> None:
    context.show(
        general.help_page(
            context.words,
            context.host.front_end.username,
            group=context.chat.in_group,
            operator=context.chat.by_operator,
        )
    )


def say(context: Context, message: str, /, **arguments: str | int) -> None:
    context.show(general.notice(context.words, context.words(message, **arguments)))


def puzzled(context: Context) -> None:
    if context.event.command:
        say(context, "puzzled-command")
    elif context.event.upload and context.chat.by_operator:
        say(context, "load-how")
    else:
        say(context, "puzzled")


def refuse(context: Context, *, operators_only: bool) -> None:
    """A group hears nothing of commands that are not for it."""
    if operators_only and not context.chat.in_group:
        say(context, "operators-only", user=str(context.event.user))
