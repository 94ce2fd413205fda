"""The peer: python-telegram-bot as it comes, which only answers a tap and edits its card.

python -m benchmarks.stock_bot UPDATES_AT_ONCE
"""

import os
import sys

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, Update
from telegram.ext import Application, CallbackQueryHandler, CommandHandler

QUESTIONS = 15
LABELS = (("A", "B"), ("About the same", "Skip"), ("Undo", "Show my top"))


def keyboard(number: int) -> InlineKeyboardMarkup:
    rows = LABELS if number <= QUESTIONS else LABELS[1:]
    return InlineKeyboardMarkup(
        [[InlineKeyboardButton(label, callback_data=str(number)) for label in row] for row in rows]
    )


async def begin(update: Update, _: object) -> None:
    assert update.message
    await update.message.reply_text("Question 1", reply_markup=keyboard(1))


async def tap(update: Update, _: object) -> None:
    query = update.callback_query
    assert query and query.data
    number = int(query.data) + 1
    await query.answer()
    await query.edit_message_text(f"Question {number}", reply_markup=keyboard(number))


if __name__ == "__main__":
    builder = Application.builder().token(os.environ["RATHER_TOKEN"])
    builder.base_url(f"{os.environ['RATHER_API_URL']}/bot").concurrent_updates(int(sys.argv[1]))
    application = builder.build()
    application.add_handler(CommandHandler("next", begin))
    application.add_handler(CallbackQueryHandler(tap))
    application.run_polling()
