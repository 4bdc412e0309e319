package boj.dp

val song = readLine()!!.trim().split(" ").map { it.toInt() }
val memo = Array(song.size) { IntArray(5) }

fun effort(from: Int, to: Int) = if (from == to) 1 else if (from == 0) 2 else if (Math.abs(from - to) == 2) 4 else 3

fun least(at: Int, last: Int, other: Int): Int {
    if (song[at] != 0 && memo[at][other] == 0) {
        val stay = effort(last, song[at]) + least(at + 1, song[at], other)
        val swap = effort(other, song[at]) + least(at + 1, song[at], last)
        memo[at][other] = minOf(stay, swap)
    }
    return memo[at][other]
}

fun main() = println(least(0, 0, 0))
