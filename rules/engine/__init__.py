"""What a procedure is written with: questions, dice, tables and screens. It knows no campaign."""
