from offtime.rulebook.schema import Schema


class Action(Schema):
    pass
